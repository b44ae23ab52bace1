import "./club.css";
import { useEffect, useState } from "preact/hooks";
import { go, link } from "../app/routes";
import { Guide } from "../lobby/Guide";
import { titleOf } from "../lobby/titles";
import { Share } from "../table/dialogs/Share";
import { Tool } from "../ui/Bar";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Page, Panel } from "../ui/Page";
import { Problem, useAction } from "../ui/useAction";
import { counted, listed } from "../ui/words";
import type { EntrantView, EventView, Lobby } from "../wire";
import { EntrantDialog, RoundControls } from "./Organiser";
import { OwnPart } from "./OwnPart";
import { Round } from "./Round";
import { Standings, TieBreaks } from "./Standings";
import { SYSTEMS, useEvent } from "./useEvent";

export function eventLine(lobby: Lobby, event: EventView): string {
  const { game, mode, system, table_size, standings, rounds, is_finished } = event;
  const winners = standings.filter(({ rank }) => rank === 1).map(({ name }) => name);
  if (is_finished && rounds.length)
    return `${listed(winners)} won, after ${counted(rounds.length, "round")}.`;
  const parts = [titleOf(lobby, game), mode, SYSTEMS[system], `tables of ${table_size}`];
  return parts.filter(Boolean).join(" · ");
}

export function EventPage({
  id,
  lobby,
  recoveryKey,
}: {
  id: string;
  lobby: Lobby;
  recoveryKey?: string;
}) {
  const { event, failure, ask } = useEvent(id);
  const [edited, setEdited] = useState<number | null>(null);
  const [showsRules, setShowsRules] = useState(false);
  const { run, problem } = useAction();

  useEffect(() => {
    if (!recoveryKey) return;
    location.replace(link("club", id));
    void run(() => ask({ type: "recover", key: recoveryKey }));
  }, [recoveryKey]);

  if (!event) return <Notice busy={!failure} text={failure || "Opening the club night…"} />;
  const { rounds, standings, organises, is_finished } = event;
  const game = lobby.games.find(({ name }) => name === event.game);
  const row = standings.find(({ entrant }) => entrant === edited);
  const longestName = lobby.longest_name;
  const editButton = ({ entrant, name }: EntrantView) => (
    <button
      type="button"
      class="edit"
      aria-label={`Manage ${name}`}
      onClick={() => setEdited(entrant)}
    >
      <Icon name="edit" />
    </button>
  );
  const tools = (
    <>
      <Tool icon="screen" label="Projector" onClick={() => go("projector", id)} />
      <Tool icon="help" label="How to play" onClick={() => setShowsRules(true)} />
    </>
  );
  return (
    <Page title={event.title} tools={tools}>
      <p class={is_finished ? "event-line finished" : "event-line"}>{eventLine(lobby, event)}</p>
      <Problem text={problem || failure} />
      <div class="columns">
        <div>
          {organises && <RoundControls {...{ event, ask }} />}
          <OwnPart {...{ event, ask, longestName }} />
          <Panel
            title={rounds.length ? "Standings" : `${counted(standings.length, "player")} so far`}
          >
            <Standings event={event} tool={organises ? editButton : undefined} />
            <TieBreaks event={event} />
            {rounds.length > 0 && (
              <a class="button" href={`api/events/${id}/results`} download>
                <Icon name="download" /> Results as CSV
              </a>
            )}
          </Panel>
        </div>
        <div>
          {rounds.toReversed().map((round, back) => (
            <details key={rounds.length - back} class="panel" open={back === 0}>
              <summary>Round {rounds.length - back}</summary>
              <Round {...{ event, round }} ask={organises ? ask : undefined} />
            </details>
          ))}
          {!is_finished && (
            <Panel title="Invite people">
              <Share fragment={link("club", id)} />
            </Panel>
          )}
        </div>
      </div>
      {row && (
        <EntrantDialog {...{ event, row, ask, longestName }} onClose={() => setEdited(null)} />
      )}
      {showsRules && game && <Guide game={game} onClose={() => setShowsRules(false)} />}
    </Page>
  );
}
