// Opening a private link. Any site could lead a browser to one, so it takes a tap.

import { useEffect, useState } from "preact/hooks";
import { forgetPlayer, refreshMe, useMe } from "../app/me";
import { link } from "../app/routes";
import { lookAtLink, openLink } from "../net/players";
import { Notice, SETTING_THE_TABLE } from "../ui/Notice";
import { Problem, useAction } from "../ui/useAction";
import type { Me } from "../wire";
import { PrivateLinkButton } from "./PrivateLink";

export function OpenLink({ linkKey }: { linkKey: string }) {
  const me = useMe();
  const [linked, setLinked] = useState<Me | Error | null>(null);
  const { run, problem } = useAction();
  const isMine = linked !== null && !(linked instanceof Error) && linked.handle === me.handle;

  useEffect(() => {
    refreshMe()
      .then(() => lookAtLink(linkKey))
      .then(setLinked, setLinked);
  }, []);
  useEffect(() => {
    if (isMine) location.replace(link("games"));
  }, [isMine]);

  async function open() {
    await openLink(linkKey);
    forgetPlayer();
    await refreshMe();
  }

  if (linked instanceof Error) return <Notice text={linked.message} />;
  if (linked === null || isMine) return <Notice busy text={SETTING_THE_TABLE} />;
  return (
    <Notice text={`This link brings ${linked.name || "a player"} here, with all their games.`}>
      {me.handle && (
        <>
          <p class="small-print">
            This browser already has a player{me.name && `, ${me.name}`}. To come back to them, you
            will need their own link.
          </p>
          <PrivateLinkButton label="Save that link first" />
        </>
      )}
      <Problem text={problem} />
      <button type="button" class="button primary" onClick={() => run(open)}>
        Play here as {linked.name || "this player"}
      </button>
    </Notice>
  );
}
