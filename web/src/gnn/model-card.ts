import { type CSSResultGroup, css, LitElement } from "lit";
import type { Gnn } from "triplelab";
import { card, logic, shared } from "../styles.js";
import type { Frame } from "./frame.js";
import { keyStyles } from "./marks.js";
import type { Scene } from "./scene.js";

/** A card that shows one frame of a network. */
export class ModelCard extends LitElement {
  static override properties: typeof LitElement.properties = { model: {}, scene: {}, frame: {} };
  declare model: Gnn;
  declare scene: Scene;
  declare frame: Frame;

  /** Beside a gallery, a figure has more height to fill. */
  protected get isTall(): boolean {
    return Boolean(this.model.graph.graphs) && matchMedia("(min-width: 761px)").matches;
  }

  static override styles: CSSResultGroup = [shared, card, logic, keyStyles, css`.note { overflow-wrap: anywhere; }`];
}
