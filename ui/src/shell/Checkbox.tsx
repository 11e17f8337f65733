import type { Signal } from "@preact/signals";

/** A labelled checkbox that shows and sets one signal. */
export function Checkbox({ checked, label }: { checked: Signal<boolean>; label: string }) {
  return (
    <label class="inline">
      <input
        type="checkbox"
        checked={checked.value}
        onChange={(event) => {
          checked.value = event.currentTarget.checked;
        }}
      />
      {label}
    </label>
  );
}
