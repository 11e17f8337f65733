// Quick work can replace a button between the two clicks of a double-click. The second click must
// not press the new button, which the person has not read.

/** Windows lets a double-click take up to 900 ms. */
const SLOWEST_MS = 1000;
const SAME_PLACE_PX = 6;

export function ignoreSlowDoubleClicks(): void {
  let first: { event: MouseEvent; label: string | null } | undefined;
  const onClick = (event: MouseEvent) => {
    const button = event.target instanceof Element && event.target.closest("button");
    // A key press has no place, and a count of 0.
    if (!button || event.detail === 0) return;
    const label = button.textContent;
    if (first && isSecondClick(first.event, event) && first.label !== label) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      first = { event, label };
    }
  };
  window.addEventListener("click", onClick, { capture: true });
}

function isSecondClick(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < SLOWEST_MS && distance < SAME_PLACE_PX;
}
