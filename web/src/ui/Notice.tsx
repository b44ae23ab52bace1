import type { ComponentChildren } from "preact";

export const SETTING_THE_TABLE = "Setting the table…";

interface Props {
  text: string;
  busy?: boolean;
  children?: ComponentChildren;
}

/** A whole page with one thing to say. */
export function Notice({ text, busy = false, children }: Props) {
  return (
    <main class="notice">
      {busy && <img src="icon.svg" alt="" width="56" height="56" />}
      <p role="status">{text}</p>
      {children}
      {!busy && (
        <a class="button" href="./">
          Back to the games
        </a>
      )}
    </main>
  );
}
