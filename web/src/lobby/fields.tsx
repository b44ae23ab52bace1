// A control for each kind of option. Values are the text that a record would hold.

import { Choice } from "../ui/Choice";
import { range } from "../ui/words";
import type { FormField } from "../wire";
import { DocumentField } from "./DocumentField";

const MOST_SEGMENTS = 5;

interface Bound {
  field: FormField;
  value: string;
  onChange(value: string): void;
}

export const isPerSeat = (field: FormField) => ["sides", "tallies"].includes(field.control.kind);

export function Field({ field, value, onChange, least }: Bound & { least?: number }) {
  const { label, help, control } = field;
  if (control.kind === "flag") {
    return (
      <label class="field">
        <b>{label}</b>
        <input
          type="checkbox"
          checked={value === "true"}
          onChange={(event) => onChange(String(event.currentTarget.checked))}
        />
        <span class="small-print">{help}</span>
      </label>
    );
  }
  if (control.kind === "document") return <DocumentField {...{ field, onChange }} />;
  if (control.kind !== "number") return null; // a SeatField has it
  if (control.most - control.least < MOST_SEGMENTS) {
    const choices = range(control.most + 1).map(String);
    return <Choice {...{ label, help, value, onChange }} choices={choices.slice(control.least)} />;
  }
  return (
    <label class="field">
      <b>{label}</b>
      <input
        type="number"
        required
        min={least ?? control.least}
        max={control.most}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <span class="small-print">{help}</span>
    </label>
  );
}

/** One player's part of an option that has a value for each seat. */
export function SeatField(props: Bound & { place: number }) {
  const { control } = props.field;
  if (control.kind === "sides") return <Side {...props} choices={control.choices} />;
  return control.kind === "tallies" ? <Tally {...props} parts={control.parts} /> : null;
}

function Tally({
  field,
  place,
  value,
  onChange,
  parts,
}: Bound & { place: number; parts: Record<string, number> }) {
  const tallies = value.split(",");
  const counts = (tallies[place] ?? "").split("-");
  return (
    <div class="tally-field">
      <b>{field.label}</b>
      {Object.entries(parts).map(([part, most], index) => (
        <label key={part} class="small-print">
          {part}
          <select
            aria-label={`${field.label} of player ${place + 1}: ${part}`}
            value={counts[index]}
            onChange={({ currentTarget }) =>
              onChange(
                tallies.with(place, counts.with(index, currentTarget.value).join("-")).join(),
              )
            }
          >
            {range(most + 1).map((count) => (
              <option key={count}>{count}</option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}

function Side({
  field,
  place,
  value,
  onChange,
  choices,
}: Bound & { place: number; choices: Record<string, string> }) {
  const sides = value.split(",");
  const mine = sides[place] ?? "";
  // Whoever had the wanted side gets this player's old one, so all stay different.
  const take = (wanted: string) =>
    onChange(sides.map((side) => ({ [mine]: wanted, [wanted]: mine })[side] ?? side).join());
  return (
    <select
      aria-label={`${field.label} of player ${place + 1}`}
      value={mine}
      onChange={(event) => take(event.currentTarget.value)}
    >
      {Object.entries(choices).map(([side, label]) => (
        <option key={side} value={side}>
          {label}
        </option>
      ))}
    </select>
  );
}
