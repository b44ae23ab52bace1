import { useEffect } from "preact/hooks";
import { refreshMe, setMe, useMe } from "../app/me";
import { givePassword } from "../net/players";
import { TextForm } from "../ui/TextForm";
import { Problem, useAction } from "../ui/useAction";

export const LONGEST_PASSWORD = 100;

/** It shows only where the owner has set a password, and this player has yet to give it. */
export function ClubPassword({ onAccepted }: { onAccepted?(): void }) {
  const { run, problem } = useAction();
  useEffect(() => {
    refreshMe().catch(console.warn);
  }, []);
  if (!useMe().needs_password) return null;
  return (
    <div class="club-password">
      <p class="small-print">Only members make tables here. You need the password only once.</p>
      <TextForm
        label="Club password"
        action="Unlock"
        type="password"
        longest={LONGEST_PASSWORD}
        onSubmit={(typed) => run(() => givePassword(typed).then(setMe).then(onAccepted))}
      />
      <Problem text={problem} />
    </div>
  );
}
