import { Notice, SETTING_THE_TABLE } from "./Notice";

/** The wait for a table or a lesson. `share` is null unless its game is being compiled. */
export function Compiling({ share }: { share: number | null }) {
  if (share === null) return <Notice busy text={SETTING_THE_TABLE} />;
  return (
    <Notice busy text="Compiling the game. That happens only once.">
      <progress value={share} aria-label="Compiled so far" />
    </Notice>
  );
}
