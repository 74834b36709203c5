import { h } from "./dom";

/**
 * Shows an SVG that cannot be trusted. As an image it runs no script and fetches nothing, and a
 * data: address, unlike a blob's, is not of the page's origin even when opened in a tab of its own.
 */
export function svgPicture(svg: string, alt: string): HTMLImageElement {
  const src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  return h("img", { src, alt, className: "svg-picture" });
}
