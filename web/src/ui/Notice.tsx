import { capitalised } from "./words";

export const SETTING_THE_TABLE = "Setting the table…";

/** A whole page with one thing to say. */
export function Notice({ text, busy = false }: { text: string; busy?: boolean }) {
  return (
    <main class="notice">
      {busy && <img src="icon.svg" alt="" width="56" height="56" />}
      <p role="status">{capitalised(text)}</p>
      {!busy && (
        <a class="button" href="./">
          Back to the games
        </a>
      )}
    </main>
  );
}
