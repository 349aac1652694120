/** Keeps the keyboard's place when the control that has the focus is drawn afresh. */

type Control = HTMLElement | SVGElement;

const CONTROLS = "button:enabled, input:enabled, select:enabled, textarea, summary, a[href], audio, [tabindex='0']";
const REGIONS = "dialog, [role=tabpanel], section, header, body";

/**
 * Notes which control has the focus. If the focus is then dropped, the function that this returns gives it to the
 * control of the same name, or else to the one that now has that place in the panel.
 */
export function markFocus(): () => void {
  const focused = document.activeElement;
  const region = focused?.closest<HTMLElement>(REGIONS);
  if (!focused || !region || focused === document.body) return () => undefined;
  const place = controlsIn(region).findIndex((control) => control === focused);
  const name = nameOf(focused);
  return () => {
    if (document.activeElement !== document.body) return;
    const controls = controlsIn(region);
    const distance = (control: Control): number => Math.abs(controls.indexOf(control) - place);
    const namesakes = controls.filter((control) => nameOf(control) === name);
    const [nearest = region] = (namesakes.length > 0 ? namesakes : controls).toSorted(
      (one, other) => distance(one) - distance(other),
    );
    nearest.focus({ preventScroll: true });
  };
}

/** Gives the focus to the first control of the page's main part, unless something has it. */
export function focusMain(): void {
  const main = document.querySelector("main");
  if (main && document.activeElement === document.body) controlsIn(main)[0]?.focus();
}

function controlsIn(region: Element): Control[] {
  return [...region.querySelectorAll<Control>(CONTROLS)].filter((control) => control.getClientRects().length > 0);
}

function nameOf(control: Element): string | null {
  return control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent;
}
