import { type CSSResult, css } from "lit";

export const shared = css`
  :host { display: block; min-width: 0; }
  * { box-sizing: border-box; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
  p, ol, ul, h2, h3 { margin: 0; padding: 0; }
  ol, ul { list-style: none; }
  button, input, select, textarea { font: inherit; color: inherit; }
  button { padding: 0; border: 0; background: none; cursor: pointer; }
  :disabled { opacity: 0.45; cursor: default; }
  input, select, .button {
    min-width: 0;
    height: 34px;
    padding: 0 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--card);
    text-overflow: ellipsis;
  }
  .button { font-weight: 550; }
  .button:hover:enabled { background: var(--well); }
  input[type="checkbox"] { width: 16px; height: 16px; margin: 0; accent-color: var(--accent); }
  .note { color: var(--muted); font-size: 12.5px; }
  .number { font-variant-numeric: tabular-nums; }
  .entity { max-width: 100%; overflow: hidden; text-align: left; text-overflow: ellipsis; white-space: nowrap; }
  .entity:hover, .entity.lit { color: var(--accent); text-decoration: underline; text-underline-offset: 3px; }
  .tag {
    flex: none;
    padding: 0 6px;
    border-radius: 5px;
    background: var(--well);
    color: var(--muted);
    font-size: 11.5px;
    font-weight: 550;
    white-space: nowrap;
  }
  .tag.held-out { background: var(--held-out-wash); color: var(--held-out); }
  .tag.good { background: var(--good-wash); color: var(--good); }
  .tag.bad { background: var(--danger-wash); color: var(--danger); }
  .swatch { flex: none; overflow: visible; vertical-align: middle; }
`;

const cardOn = (selector: CSSResult) => css`
  ${selector} {
    display: flex;
    flex-direction: column;
    gap: 8px;
    min-width: 0;
    padding: 14px 18px 16px;
    border: 1px solid var(--line);
    border-radius: 14px;
    background: var(--card);
  }
  .heading { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 10px; min-height: 28px; }
  h2 { line-height: 28px; font-size: 15px; font-weight: 640; letter-spacing: -0.01em; }
  .aside { flex: 1; color: var(--muted); font-size: 12.5px; white-space: nowrap; }
  @media (max-width: 480px) {
    ${selector} { padding: 10px 12px 14px; }
  }
`;

/** For an element that is a card, and for one that holds some. */
export const card = cardOn(css`:host`);
export const cards = cardOn(css`.card`);

/** For the views that show rules, facts and what the engine makes of them. */
export const logic = css`
  code, .code { font: 13px / 1.6 ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace; overflow-wrap: anywhere; }
  textarea { width: 100%; padding: 8px 10px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); resize: vertical; }
  h3 { font-size: 13.5px; font-weight: 620; }
  h3 .note { margin-left: 6px; font-weight: 400; }
  summary { border-radius: 4px; cursor: pointer; }
  summary::marker { color: var(--faint); }
  .fact { overflow-wrap: anywhere; }
  .fact b { font-weight: 580; }
  .field { display: grid; gap: 2px; min-width: 0; }
  .problem { padding: 8px 12px; border-radius: 8px; background: var(--danger-wash); color: var(--danger); overflow-wrap: anywhere; }
  .empty { padding: 8px 0; color: var(--muted); }
  .small { height: 28px; font-size: 12.5px; }
  .primary, .primary:hover:enabled { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
  .switch { display: flex; flex-wrap: wrap; gap: 4px; }
  .switch [aria-pressed="true"], .switch [aria-pressed="true"]:hover:enabled { border-color: var(--accent); background: var(--accent-wash); color: var(--accent); }
  .aside { flex-basis: auto; white-space: normal; }
`;
