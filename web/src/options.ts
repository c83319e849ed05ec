// Controls and choices that follow from the engine's option tables.
import { html, noChange, nothing } from "lit";
import { type AttributePart, Directive, directive } from "lit/directive.js";
import { live } from "lit/directives/live.js";
import { type OptionSpec, optionSpecs } from "triplelab";
import { typedIn } from "./parts.js";

export type Value = boolean | number | string | undefined;
export type Values = Record<string, Value>;

/** The user's choices with one more, less those that it leaves without effect. */
export function withChoice<Options extends object>(
  chosen: Options,
  name: string,
  value: Value,
  specs: readonly OptionSpec[] = optionSpecs.embedding,
): Options {
  const outdated = specs
    .filter(({ needs }) => needs?.option === name && !needs.values.includes(String(value)))
    .map((spec) => spec.name);
  outdated.push(...specs.filter(({ needs }) => needs && outdated.includes(needs.option)).map((spec) => spec.name));
  const kept = Object.entries({ ...chosen, [name]: value }).filter(
    ([key, given]) => given !== undefined && !outdated.includes(key),
  );
  return Object.fromEntries(kept) as Options;
}

const typing = new WeakSet<EventTarget>();
const markTyping = ({ type, target }: Event) =>
  target && (type === "input" ? typing.add(target) : typing.delete(target));

/** Like `live`, but the redraws during training leave a half-typed value alone. */
const unlessTyping = directive(
  class extends Directive {
    render(_value: string) {
      return noChange;
    }
    override update({ element }: AttributePart, [value]: [string]) {
      if (!typing.has(element)) (element as HTMLInputElement).value = value;
      return noChange;
    }
  },
);

export function optionControl(
  { name, type, choices }: OptionSpec,
  value: Value,
  choose: (value: Value) => void,
  { style = "", titles = {} }: { style?: string; titles?: Record<string, string> } = {},
) {
  if (type !== "choice" && type !== "flag") {
    const change = (event: Event) => {
      markTyping(event);
      const typed = typedIn(event).trim();
      // What is not a number goes to the engine as typed, which says so. A number input would turn 0,05 into 5.
      if (typed === "") choose(undefined);
      else choose(type === "text" || Number.isNaN(Number(typed)) ? typed : Number(typed));
    };
    return html`<input inputmode=${type === "text" ? "text" : "decimal"} autocomplete="off" placeholder=${type === "text" ? nothing : "automatic"} name=${name} class=${style}
      .value=${unlessTyping(String(value))} @input=${markTyping} @change=${change} @blur=${markTyping} />`;
  }
  const values = choices ?? [true, false];
  const titleOf = (one: Value) =>
    choices ? (Object.hasOwn(titles, String(one)) ? titles[String(one)] : one) : one ? "on" : "off";
  return html`<select name=${name} class=${style} @change=${({ target }: Event) => choose(values[(target as HTMLSelectElement).selectedIndex])}>
    ${values.map((one) => html`<option value=${choices ? one : one ? "on" : "off"} .selected=${live(one === value)}>${titleOf(one)}</option>`)}
  </select>`;
}
