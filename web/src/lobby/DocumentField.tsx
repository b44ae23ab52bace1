import { useState } from "preact/hooks";
import { capitalised } from "../ui/words";
import type { FormField } from "../wire";

interface Props {
  field: FormField;
  onChange(value: string): void;
}

/** The bundled document, or the text of a file. The server judges it when the game starts. */
export function DocumentField({ field, onChange }: Props) {
  const [fileName, setFileName] = useState<string | null>(null);

  async function take(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    // The line break tells a file of one line from the name of a bundled document.
    onChange(`${await file.text().catch(() => "")}\n`);
    setFileName(file.name);
    input.value = "";
  }

  function putBack() {
    onChange(field.default);
    setFileName(null);
  }

  return (
    <div class="field">
      <b>
        {field.label}: {fileName ?? capitalised(field.default)}
      </b>
      {fileName ? (
        <button type="button" class="button" onClick={putBack}>
          Use {field.default}
        </button>
      ) : (
        <label class="button file">
          Pick a file
          <input type="file" onChange={(event) => take(event.currentTarget)} />
        </label>
      )}
      <span class="small-print">{field.help}</span>
    </div>
  );
}
