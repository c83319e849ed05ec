import type { ReactiveController, ReactiveControllerHost } from "lit";
import type { Size } from "./geometry.js";

/** Redraws its host when its width, the colour scheme or the fonts change. */
export class Surface implements ReactiveController {
  width = 0;
  /** Goes up whenever text must be measured and colours read again. */
  edition = 0;
  readonly #scheme = matchMedia("(prefers-color-scheme: dark)");
  readonly #observer = new ResizeObserver(([entry]) => {
    this.width = Math.floor(entry?.contentRect.width ?? 0);
    this.host.requestUpdate();
  });
  readonly #restyle = () => {
    this.edition += 1;
    this.host.requestUpdate();
  };

  constructor(private readonly host: ReactiveControllerHost & HTMLElement) {
    host.addController(this);
  }

  /** The size of a figure, which is as tall in every view. */
  get figure(): Size {
    return { width: this.width, height: this.width < 360 ? 380 : 430 };
  }

  /** Canvases cannot read CSS variables. */
  colour(name: string): string {
    return getComputedStyle(this.host).getPropertyValue(`--${name}`);
  }

  font(size: number, weight = 400): string {
    return `${weight} ${size}px ${getComputedStyle(this.host).fontFamily}`;
  }

  hostConnected(): void {
    this.#observer.observe(this.host);
    this.#scheme.addEventListener("change", this.#restyle);
    document.fonts.addEventListener("loadingdone", this.#restyle);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.#scheme.removeEventListener("change", this.#restyle);
    document.fonts.removeEventListener("loadingdone", this.#restyle);
  }
}
