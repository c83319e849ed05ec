// What the status lines of the sections that train have in common.
import { css, html, nothing } from "lit";
import type { GnnStatus, TrainingStatus } from "triplelab";
import { count } from "../format.js";
import type { Runner } from "../runner.js";
import type { Source } from "../sources.js";

export const statusStyles = css`
  div { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; min-height: 30px; padding: 0 4px; color: var(--muted); }
  div.problem { padding: 8px 14px; border-radius: 10px; background: var(--danger-wash); color: var(--danger); overflow-wrap: anywhere; }
  strong { color: var(--ink); font-weight: 620; }
  progress { width: 160px; accent-color: var(--accent); }
  span { min-width: 0; overflow-wrap: anywhere; }
  .button { height: 28px; color: var(--ink); font-size: 12.5px; }
`;

export function whereabouts({ finished, usingBest, best, epoch }: TrainingStatus | GnnStatus): string {
  if (!usingBest || !best) return "";
  const why = finished === "patience" ? "Stopped early" : `All ${count(epoch)} epochs are done`;
  if (best.epoch === epoch) return `${why}.`;
  return `${why}. This is the best epoch, ${count(best.epoch)}; play goes on from ${count(epoch)}.`;
}

export function loadingOf(runner: Runner<{ source: Source<unknown> }>) {
  const { download } = runner;
  const { title } = runner.wanted.source;
  if (!download) return html`<span>Loading ${title}…</span>`;
  const { loaded, total } = download;
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  return html`<span>Downloading ${title}…</span>
      <progress aria-label="Download" value=${total ? loaded / total : nothing}></progress>
      <span class="number" aria-hidden="true">${megabytes(loaded)}${total ? ` of ${megabytes(total)}` : ""} MB</span>
      <button type="button" class="button" @click=${() => runner.cancel()}>Cancel</button>`;
}
