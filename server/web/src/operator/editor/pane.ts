import { StageContainer } from "../../stage/container";
import { button, fill, h } from "../../ui/dom";
import { icon } from "../../ui/icons";
import { scopeWithin } from "../../ui/scope";

/** Holds the editor's picture, or for a while a stage in its place. */
export class Pane {
  readonly element = h("div", "editor-pane");
  private staging?: AbortController;

  constructor(
    private readonly picture: HTMLElement,
    private readonly scope: AbortSignal,
  ) {
    fill(this.element, picture);
  }

  get isStaging(): boolean {
    return this.staging !== undefined;
  }

  showPicture(): void {
    if (!this.staging) return;
    this.staging.abort();
    this.staging = undefined;
    fill(this.element, this.picture);
  }

  /** Until `act` is done, or the operator goes back. */
  async stage(act: (container: StageContainer, scope: AbortSignal) => Promise<void>) {
    this.staging?.abort();
    this.staging = scopeWithin(this.scope);
    const { signal } = this.staging;
    const container = new StageContainer(signal);
    const back = button([icon("back"), "Edit"], () => this.showPicture(), "editor-back");
    fill(this.element, container.element, back);
    this.element.scrollIntoView({ block: "nearest" });
    try {
      await act(container, signal);
    } finally {
      if (!signal.aborted) this.showPicture();
    }
  }
}
