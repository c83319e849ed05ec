// Command-line flags for the core's options. The core checks the values.
import { type Command, Option } from "commander";
import type { OptionSpec } from "../option-spec.js";

export function toNumber(text: string): number | string {
  return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

const flagName = (name: string) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** The core's messages name options as the API does. */
export function withFlagNames(message: string): string {
  return message.replace(/^Option "(\w+)"/, (_, name) => `Option --${flagName(name)}`);
}

/**
 * Adds a flag for each option, and returns a function that collects the values given.
 * `renamed` gives a flag another name where two tables would clash.
 */
export function addFlags(
  command: Command,
  heading: string,
  specs: readonly OptionSpec[],
  renamed: Record<string, string> = {},
): () => object {
  const keyOf = (spec: OptionSpec) => renamed[spec.name] ?? spec.name;
  for (const spec of specs) {
    const flag = flagName(keyOf(spec));
    const details = [spec.choices?.join(", "), spec.default !== null && `default ${spec.default}`].filter(Boolean);
    const help = details.length > 0 ? `${spec.help} (${details.join("; ")})` : spec.help;
    if (spec.type === "flag") {
      command.addOption(new Option(`--${flag}`, help).helpGroup(heading));
      command.addOption(new Option(`--no-${flag}`).hideHelp());
    } else if (spec.type === "choice") {
      command.addOption(
        new Option(`--${flag} <name>`, help).argParser((name) => name.toLowerCase()).helpGroup(heading),
      );
    } else if (spec.type === "text") {
      command.addOption(new Option(`--${flag} <text>`, help).helpGroup(heading));
    } else {
      command.addOption(new Option(`--${flag} <n>`, help).argParser(toNumber).helpGroup(heading));
    }
  }
  return () => Object.fromEntries(specs.map((spec) => [spec.name, command.getOptionValue(keyOf(spec))]));
}
