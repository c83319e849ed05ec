// The browsers that tests and benchmarks drive.
import { join } from "node:path";
import { announce, isExecutable, run, SetupError, toolchainFolder, which } from "./system.js";

const browsers = {
  chromium: {
    setting: "TRIPLELAB_CHROMIUM",
    programs: ["chromium", "chromium-browser", "google-chrome"],
    onMac: "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    debianPackage: "chromium",
    product: "chrome",
  },
  firefox: {
    setting: "TRIPLELAB_FIREFOX",
    programs: ["firefox-esr", "firefox"],
    onMac: "/Applications/Firefox.app/Contents/MacOS/firefox",
    debianPackage: "firefox-esr",
    product: "firefox",
  },
};

/** @param {(typeof browsers)[keyof typeof browsers]} wanted */
function installWithApt({ debianPackage, programs }) {
  if (process.getuid?.() !== 0 || !which("apt-get")) throw new Error("apt-get needs root");
  announce(`installing ${debianPackage}`);
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", debianPackage], {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
  return String(which(...programs));
}

/** @param {string} product */
async function downloadFromMaker(product) {
  const { getInstalledBrowsers, install, resolveBuildId, detectBrowserPlatform } = await import("@puppeteer/browsers");
  const browser = /** @type {import("@puppeteer/browsers").Browser} */ (product);
  const cacheDir = join(toolchainFolder, "browsers");
  const installed = (await getInstalledBrowsers({ cacheDir })).find((found) => found.browser === browser);
  if (installed) return installed.executablePath;
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error("no build for this platform");
  announce(`downloading ${product}`);
  return (await install({ browser, cacheDir, buildId: await resolveBuildId(browser, platform, "stable") }))
    .executablePath;
}

/** @param {keyof typeof browsers} name */
export async function browserPath(name) {
  const wanted = browsers[name];
  const found = process.env[wanted.setting] ?? which(...wanted.programs) ?? [wanted.onMac].find(isExecutable);
  if (found) return found;
  try {
    return installWithApt(wanted);
  } catch {
    return downloadFromMaker(wanted.product).catch((error) => {
      throw new SetupError(`could not install ${name} (${error.message}): put it on PATH, or set ${wanted.setting}`);
    });
  }
}
