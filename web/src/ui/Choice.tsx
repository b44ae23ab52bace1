import "./form.css";
import { useId } from "preact/hooks";
import { capitalised } from "./words";

interface Props<T> {
  label: string;
  help?: string;
  choices: readonly T[];
  value: T;
  onChange(value: T): void;
}

/** A few choices side by side, of which one is taken. */
export function Choice<T extends string | number>(props: Props<T>) {
  const id = useId();
  return (
    <div class="field" role="radiogroup" aria-labelledby={id}>
      <b id={id}>{props.label}</b>
      <div class="segments">
        {props.choices.map((choice) => (
          <label key={choice}>
            <input
              type="radio"
              name={id}
              checked={choice === props.value}
              onChange={() => props.onChange(choice)}
            />
            {capitalised(String(choice))}
          </label>
        ))}
      </div>
      {props.help && <p class="small-print">{props.help}</p>}
    </div>
  );
}
