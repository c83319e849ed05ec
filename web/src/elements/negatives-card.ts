import { css, html, LitElement, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { BatchExample, BatchView, KnowledgeGraph, TrainingStatus } from "triplelab";
import { relationSwatch } from "../drawing/relations.js";
import { count, percent, score } from "../format.js";
import { relationName } from "../names.js";
import { entityButton, partTag } from "../parts.js";
import type { Selection } from "../selection.js";
import { card, shared } from "../styles.js";

/** A few examples of a batch: each true fact, and the negatives that it is contrasted with. */
export class NegativesCard extends LitElement {
  static override properties = { batch: {}, status: {}, graph: {}, lit: {} };
  declare batch: BatchView;
  declare status: TrainingStatus;
  declare graph: KnowledgeGraph;
  declare lit: Selection;

  static override styles = [
    shared,
    card,
    css`
      .examples { display: grid; flex: 1; grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr)); gap: 14px 26px; align-content: start; }
      .examples > li { min-width: 0; min-height: 138px; }
      .fact { display: flex; align-items: center; height: 28px; margin-bottom: 2px; border-bottom: 1px solid var(--line); font-size: 13px; white-space: nowrap; }
      .fact .swatch { margin-right: 7px; }
      .relation { flex: none; max-width: 40%; overflow: hidden; color: var(--muted); text-overflow: ellipsis; }
      .mark { color: var(--muted); white-space: pre; }
      .answer { display: flex; min-width: 0; font-weight: 640; }
      .score { margin-left: auto; padding-left: 8px; }
      .negatives li { display: flex; align-items: center; gap: 6px; height: 26px; font-size: 13px; }
      .push { flex: none; width: 22px; height: 6px; margin-right: 1px; overflow: hidden; border-radius: 3px; background: var(--well); }
      .push span { display: block; height: 100%; background: var(--muted); }
      @media (max-width: 560px) {
        .examples > :nth-child(n + 4) { display: none; }
      }
    `,
  ];

  #example({ anchor, relation, side, answers, negatives }: BatchExample) {
    const [answer] = answers;
    const given = entityButton(this.graph, anchor, this.lit.entity);
    const others = answers.length > 1 ? html`<span class="mark"> and ${answers.length - 1} more</span>` : nothing;
    const replaced = html`<span class="answer">${answer ? entityButton(this.graph, answer.entity, this.lit.entity) : "?"}</span>${others}`;
    const [head, tail] = side === "head" ? [replaced, given] : [given, replaced];
    return html`<li>
      <div class="fact">
        ${relationSwatch(this.graph.relations.indexOf(relation))}<span class="relation" title=${relation}>${relationName(this.graph, relation)}</span>
        <span class="mark">(</span>${head}<span class="mark">, </span>${tail}<span class="mark">)</span>
        <span class="score number note">${answer && score(answer.score)}</span>
      </div>
      <ul class="negatives">
        ${negatives.map(
          (negative) => html`<li>
            <span class="push" title="${percent(negative.share)} of the push on this fact's negatives"><span style=${styleMap({ width: percent(negative.share) })}></span></span>
            ${entityButton(this.graph, negative.entity, this.lit.entity)}${partTag(negative.part)}
            <span class="score number note">${score(negative.score)}</span>
          </li>`,
        )}
        ${negatives.length === 0 ? html`<li>No negative exists.</li>` : nothing}
      </ul>
    </li>`;
  }

  override render() {
    const { step, negatives, heldOutNegatives, examples } = this.batch;
    const { usingBest, best, epoch } = this.status;
    const scorer = usingBest && best?.epoch !== epoch ? `, scored by epoch ${best?.epoch}` : "";
    return html`<div class="heading"><h2>Negatives</h2><span class="aside">in the batch for step <span class="number">${count(step)}</span>${scorer}</span></div>
      <ul class="examples">${examples.map((example) => this.#example(example))}</ul>
      <p class="note">
        Training swaps the bold entity for others, which may repeat, and pushes their scores down. These are pushed hardest, and a bar shows each one's share. Of the batch's
        ${count(negatives)} negatives, <strong>${count(heldOutNegatives)}</strong> ${heldOutNegatives === 1 ? "is" : "are"} really true, but held out.
      </p>`;
  }
}

customElements.define("triplelab-negatives-card", NegativesCard);
