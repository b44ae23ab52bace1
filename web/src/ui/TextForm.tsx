import { useState } from "preact/hooks";

interface Props {
  label: string;
  action: string;
  initial?: string;
  longest: number;
  type?: "text" | "password";
  isOptional?: boolean;
  onType?(text: string): void;
  onSubmit(text: string): void;
}

/** One line to type, and its button. */
export function TextForm(props: Props) {
  const { label, action, initial = "", longest, isOptional, onType, onSubmit } = props;
  const [text, setText] = useState(initial);
  function submit(event: Event) {
    event.preventDefault();
    onSubmit(text);
  }
  return (
    <form class="row" onSubmit={submit}>
      <input
        aria-label={label}
        placeholder={label}
        type={props.type as "text"}
        required={!isOptional}
        maxLength={longest}
        value={text}
        onInput={({ currentTarget: { value } }) => {
          setText(value);
          onType?.(value);
        }}
      />
      <button type="submit" class="button primary">
        {action}
      </button>
    </form>
  );
}
