import { html, nothing } from "lit";
import type { AttributedGraph, GnnOptions } from "triplelab";
import { optionControl } from "../options.js";
import { type OptionName, specFor } from "./choices.js";
import { ask } from "./events.js";
import { choiceTitles } from "./words.js";

/** Makes labelled controls for `host`. An option that does not apply gets none. */
export function fieldsFor(host: Element, graph: AttributedGraph, options: GnnOptions) {
  return (name: OptionName, label: string) => {
    if (options[name] === undefined) return nothing;
    const spec = specFor(name, graph, options);
    const control = optionControl(spec, options[name], (value) => ask(host, "choose", [name, value]), {
      titles: choiceTitles[name],
    });
    return html`<label class="field ${name}" title=${spec.help}><span class="note">${label}</span>${control}</label>`;
  };
}
