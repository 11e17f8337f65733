import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { call } from "../backend";
import type { Settings } from "../bindings";
import { complain, explained, tell } from "../shell/Messages";
import { t } from "../text";
import { FIELDS, fromText, type Key, toText } from "./fields";

interface EntryProps {
  words: { name: string; help: string };
  /** Its key in `config.json`. */
  code?: Key;
  fault?: string;
  control: (attributes: { id: string; "aria-describedby": string }) => ComponentChildren;
}

export function Entry({ words, code, fault, control }: EntryProps) {
  const own = useId();
  const id = code ?? own;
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

interface SwitchProps extends Pick<EntryProps, "words" | "code"> {
  on: boolean;
  set: (on: boolean) => Promise<unknown>;
}

export function Switch({ on, set, ...entry }: SwitchProps) {
  const flip = (input: HTMLInputElement) => {
    // It shows what is saved, and so moves only once that has changed.
    input.checked = on;
    set(!on).catch(complain);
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

/** Is checked as it is typed, and saved on leaving: a half-typed number must not start a run. */
export function Setting({ name, value }: { name: Key; value: Settings[Key] }) {
  const draft = useSignal<string | null>(null);
  const fault = useSignal("");
  const [field, words] = [FIELDS[name], t().settings.keys[name]];
  const send = (to: Settings[Key], dryRun: boolean) =>
    call("change_settings", { changes: { [name]: to }, dryRun });
  if (field.kind === "switch") {
    return <Switch words={words} code={name} on={value === true} set={(on) => send(on, false)} />;
  }

  const submit = async (text: string, dryRun: boolean) => {
    draft.value = text;
    const parsed = fromText(field, text);
    const refusal =
      parsed === undefined
        ? t().settings.notANumber
        : await send(parsed, dryRun).then(
            () => "",
            (error) => explained(error).next,
          );
    if (draft.value !== text) return;
    fault.value = refusal;
    if (refusal || dryRun) return;
    draft.value = null;
    tell(t().settings.saved);
  };
  type Edit = { currentTarget: { value: string } };
  const input = {
    class: field.kind === "number" ? "field" : "field wide",
    value: draft.value ?? toText(field, value),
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
      code={name}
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
