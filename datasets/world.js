// Builds the "world" graph from the world-countries package (ODbL 1.0).
import { createRequire } from "node:module";

/** @type {import("world-countries").Country[]} */
const countries = createRequire(import.meta.url)("world-countries");

/**
 * One name for each code, since a few languages and currencies go by two: the commoner one.
 * @param {(country: import("world-countries").Country) => [string, string][]} namesIn
 */
function commonNames(namesIn) {
  const uses = countries.flatMap(namesIn);
  const count = (/** @type {[string, string]} */ [code, name]) =>
    uses.filter((use) => use[0] === code && use[1] === name).length;
  return new Map(uses.toSorted((a, b) => count(a) - count(b) || a[1].localeCompare(b[1], "en")));
}

export function worldText() {
  const countryNames = new Map(countries.map((country) => [country.cca3, country.name.common]));
  const languages = commonNames((country) => Object.entries(country.languages));
  const currencies = commonNames((country) =>
    Object.entries(country.currencies).map(([code, { name }]) => [code, name]),
  );

  // Singapore is a country and a city, and two capitals are called Kingston: namesakes get a qualifier.
  const owners = new Map([...countryNames.values()].map((name) => [name, "country"]));
  /**
   * @param {string | undefined} name
   * @param {string} qualifier
   */
  const label = (name = "", qualifier) => {
    if (!owners.has(name)) owners.set(name, qualifier);
    return owners.get(name) === qualifier ? name : `${name} (${qualifier})`;
  };

  const facts = countries.flatMap((country) => {
    const name = country.name.common;
    const region = label(country.region, "region");
    const subregion = country.subregion ? [label(country.subregion, "region")] : [];
    const cityOf = (/** @type {string} */ city) => (owners.get(city) === "country" ? "city" : name);
    return [
      ...country.borders.map((code) => ["borders", name, countryNames.get(code)]),
      ...country.capital.map((city) => ["capital", name, label(city, cityOf(city))]),
      ["region", name, region],
      ...subregion.flatMap((part) => [
        ["subregion", name, part],
        ["region", part, region],
      ]),
      ...Object.keys(country.languages).map((code) => ["language", name, label(languages.get(code), "language")]),
      ...Object.keys(country.currencies).map((code) => ["currency", name, label(currencies.get(code), "currency")]),
    ];
  });
  const lines = facts.map(([relation, head, tail]) => `${relation}(${JSON.stringify(head)}, ${JSON.stringify(tail)})`);
  return [...new Set(lines)].join("\n");
}
