import { css, html, LitElement, nothing } from "lit";
import type { RuleReport } from "triplelab";
import { count, counted, share } from "../format.js";
import { ruleOf } from "../parts.js";
import { logic, shared } from "../styles.js";
import { counterexampleOf } from "./counterexample.js";

/** How each rule fares, opening to its counterexamples. */
export class RuleReports extends LitElement {
  static override properties = { reports: {}, closedWorld: { type: Boolean } };
  declare reports: RuleReport[];
  /** An absent fact was rejected, and is not just missing. */
  declare closedWorld: boolean;

  static override styles = [
    shared,
    logic,
    css`
      ul { display: grid; gap: 4px; }
      .rule { display: grid; gap: 2px; padding: 8px 0 4px; border-top: 1px solid var(--well); }
      .line { display: flex; align-items: baseline; justify-content: space-between; gap: 10px; }
      details ul { padding: 4px 0 0 14px; font-size: 13px; }
    `,
  ];

  #report({ rule, reason, instances, support, confidence, missing, contradictions, counterexamples }: RuleReport) {
    const broken = missing + contradictions;
    const [style, word] =
      contradictions > 0
        ? ["bad", "contradicted"]
        : missing > 0
          ? ["held-out", this.closedWorld ? "fails" : "incomplete"]
          : instances > 0
            ? ["good", "holds"]
            : ["", "no instance"];
    const figures =
      confidence === null
        ? "Its premise never holds, so its confidence is undefined."
        : `Support ${count(support)} of ${counted(instances, "instance")}, confidence ${share(confidence)}.`;
    return html`<li class="rule">
      <div class="line">${ruleOf(rule)}<span class="tag ${style}">${word}</span></div>
      ${
        broken === 0
          ? html`<p class="note number">${figures}</p>`
          : html`<details><summary class="note number">${figures} ${counted(broken, "counterexample")}.</summary>
            <ul>${counterexamples.map((one) => html`<li>${counterexampleOf(one)}</li>`)}
              ${broken > counterexamples.length ? html`<li class="note">and ${count(broken - counterexamples.length)} more</li>` : nothing}</ul>
          </details>`
      }
      ${reason ? html`<p class="note">Check-only. ${reason}</p>` : nothing}
    </li>`;
  }

  override render() {
    if (this.reports.length === 0)
      return html`<p class="empty">No rules yet. Try <code>likes(x, y) =&gt; likes(y, x)</code>, with one of your relations.</p>`;
    return html`<ul>${this.reports.map((report) => this.#report(report))}</ul>`;
  }
}

customElements.define("triplelab-rule-reports", RuleReports);
