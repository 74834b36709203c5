/** Calls `load` once `element` is on the screen or near it, so that a long list costs little. */
export function whenSeen(element: Element, scope: AbortSignal, load: () => unknown): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      load();
    },
    { root: document.querySelector("main"), rootMargin: "300px" },
  );
  observer.observe(element);
  scope.addEventListener("abort", () => observer.disconnect());
}
