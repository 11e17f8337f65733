// The rows of the Settings page.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId } from "preact/hooks";
import { call } from "../backend";
import type { SettingRefusal, Settings } from "../bindings";
import { explained, showError, tell } from "../shell/Messages";
import { t } from "../text";
import { FIELDS, type Field, fromText, type Key, toText } from "./fields";

interface EntryProps {
  id?: string;
  words: { name: string; help: string };
  /** Its key in `config.json`. */
  code?: Key;
  fault?: string;
  control: (attributes: { id: string; "aria-describedby": string }) => ComponentChildren;
}

export function Entry({ id: given, words, code, fault, control }: EntryProps) {
  const own = useId();
  const id = given ?? own;
  return (
    <div class="entry">
      <div class="grow">
        <label for={id}>{words.name}</label>
        {code && <code class="key">{code}</code>}
        <div id={`${id}-help`}>
          <p class="muted">{words.help}</p>
          <p class="fault" role="alert">
            {fault}
          </p>
        </div>
      </div>
      {control({ id, "aria-describedby": `${id}-help` })}
    </div>
  );
}

interface SwitchProps extends Pick<EntryProps, "id" | "words" | "code"> {
  on: boolean;
  set: (on: boolean) => Promise<unknown>;
}

export function Switch({ on, set, ...entry }: SwitchProps) {
  const flip = (input: HTMLInputElement) => {
    // It shows what is saved, and so moves only once that has changed.
    input.checked = on;
    set(!on).catch(showError);
  };
  return (
    <Entry
      {...entry}
      control={(attributes) => (
        <input
          {...attributes}
          type="checkbox"
          role="switch"
          checked={on}
          aria-checked={on}
          onChange={(event) => flip(event.currentTarget)}
        />
      )}
    />
  );
}

/** Why a value was refused, in the field's own unit. */
function inWords(refusal: SettingRefusal, field: Field): string {
  const words = t().settings.refusals;
  if (refusal.kind !== "out-of-range") return words[refusal.kind];
  const between = field.kind === "number" && field.scale === 1 ? words.wholeBetween : words.between;
  return between(toText(field, refusal.least), toText(field, refusal.most));
}

/** Is checked as it is typed, and saved on leaving: a half-typed number must not take effect. */
export function Setting({ name, value }: { name: Key; value: Settings[Key] }) {
  const draft = useSignal<string | null>(null);
  const fault = useSignal("");
  const field = FIELDS[name];
  const words = t().settings.keys[name];
  const code = field.group === "basic" ? undefined : name;
  const saved = toText(field, value);
  // The file has changed, here or in an editor, so the field follows it.
  useEffect(() => {
    draft.value = null;
    fault.value = "";
  }, [saved]);
  const send = (to: Settings[Key], dryRun: boolean) =>
    call("change_settings", { changes: { [name]: to }, dryRun });
  if (field.kind === "switch") {
    return (
      <Switch
        id={name}
        words={words}
        code={code}
        on={value === true}
        set={(on) => send(on, false)}
      />
    );
  }

  const check = (parsed: Settings[Key] | undefined, dryRun: boolean) =>
    parsed === undefined
      ? t().settings.refusals.notANumber
      : send(parsed, dryRun).then(
          (refusal) => (refusal ? inWords(refusal, field) : ""),
          (error) => explained(error).what,
        );
  const submit = async (text: string, dryRun: boolean) => {
    draft.value = text;
    const refusal = await check(fromText(field, text), dryRun);
    if (!refusal && !dryRun) tell(t().settings.saved);
    if (draft.value !== text) return;
    fault.value = refusal;
    if (!refusal && !dryRun) draft.value = null;
  };
  type Edit = { currentTarget: { value: string } };
  const input = {
    class: field.kind === "number" ? "field" : "field wide",
    value: draft.value ?? saved,
    placeholder: words.empty,
    spellcheck: false,
    "aria-invalid": fault.value !== "",
    onInput: (event: Edit) => submit(event.currentTarget.value, true),
    onChange: (event: Edit) => submit(event.currentTarget.value, false),
  };
  const unit = field.kind === "number" && field.unit ? t().settings.units[field.unit] : "";
  return (
    <Entry
      words={words}
      id={name}
      code={code}
      fault={fault.value}
      control={(attributes) => (
        <>
          {field.kind === "lines" ? (
            <textarea {...attributes} {...input} rows={2} />
          ) : (
            <input {...attributes} {...input} type="text" aria-label={`${words.name} ${unit}`} />
          )}
          {field.kind === "number" && <span class="unit muted">{unit}</span>}
        </>
      )}
    />
  );
}
