// What a player can do about themselves.

import { useState } from "preact/hooks";
import { forgetPlayer, refreshMe, setMe, useMe } from "../app/me";
import { go, link } from "../app/routes";
import { recall, remember } from "../app/storage";
import { ALL_GAMES_LINK, deleteMe, saveChoices } from "../net/players";
import { Share } from "../table/dialogs/Share";
import { Choice } from "../ui/Choice";
import { Confirm } from "../ui/Confirm";
import { Icon } from "../ui/Icon";
import { Panel } from "../ui/Page";
import { TextForm } from "../ui/TextForm";
import { Problem, useAction } from "../ui/useAction";
import { PrivateLinkButton } from "./PrivateLink";

const [PRIVATE, PUBLIC] = ["Only you", "Anyone with its link"];

export function Account({ longestName }: { longestName: number }) {
  const me = useMe();
  const [isDeleting, setDeleting] = useState(false);
  const { run, problem } = useAction();

  const save = (name: string, isPublic: boolean) =>
    run(async () => {
      const saved = await saveChoices(name, isPublic);
      remember("name", saved.name);
      setMe(saved);
    });

  async function leave() {
    await deleteMe();
    forgetPlayer();
    await refreshMe();
    go("games");
  }

  return (
    <Panel title="You" class="stacked">
      <TextForm
        key={me.name}
        label="Your name"
        action="Save"
        initial={me.name || recall("name")}
        longest={longestName}
        isOptional
        onSubmit={(name) => save(name, me.is_public)}
      />
      <Choice
        label="Who can see this profile"
        help="Others never see your history or your friends."
        choices={[PRIVATE, PUBLIC]}
        value={me.is_public ? PUBLIC : PRIVATE}
        onChange={(choice) => save(me.name, choice === PUBLIC)}
      />
      <Problem text={problem} />
      {me.is_public && <Share fragment={link("player", me.handle)} isWorthKeeping />}
      <div class="buttons">
        <PrivateLinkButton label="Your private link" />
        <a class="button" href={ALL_GAMES_LINK} download>
          <Icon name="download" /> All your games
        </a>
        <button type="button" class="button" onClick={() => setDeleting(true)}>
          Delete yourself
        </button>
      </div>
      {isDeleting && (
        <Confirm
          title="Delete yourself?"
          action="Delete for good"
          onConfirm={leave}
          onClose={() => setDeleting(false)}
        >
          Your ratings, bests, chat and games against bots go. You resign your running games, and
          any club night that you run ends. Your opponents keep their games, without your name.
        </Confirm>
      )}
    </Panel>
  );
}
