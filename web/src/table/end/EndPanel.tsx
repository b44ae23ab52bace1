// The result, beside the board or under it.

import "./end.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { tempoOf } from "../../app/preferences";
import { go, link } from "../../app/routes";
import { artFor } from "../../board/art";
import type { Seat } from "../../board/game";
import { readDraft } from "../../lobby/draft";
import { Icon } from "../../ui/Icon";
import { Sentence } from "../../ui/Sentence";
import type { Setup, VisibleEvent } from "../../wire";
import { Bests } from "../dialogs/Bests";
import { RecordLink } from "../dialogs/Menu";
import type { TableProps } from "../props";
import { moodOf } from "./mood";
import { NextGame } from "./NextGame";
import { NextLevel } from "./NextLevel";
import { Standings } from "./Standings";

const EMBLEMS = {
  won: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3c0 4 2 5.5 4.3 5.5M17 5h4c0 4-2 5.5-4.3 5.5M12 14v4M8 21h8l-1-3H9z",
  lost: "M12 3c4 5 6.5 8 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 11 8 8 12 3M9.5 16.5q2.5-2 5 0M9.5 12.5v.1M14.5 12.5v.1",
  even: "M6 21V4M6 5h12l-3 4 3 4H6",
};
const OFFLINE = "The connection was lost. The next game starts once it is back.";

interface Props extends TableProps {
  log: VisibleEvent[];
  seats: Seat[];
  onClose(): void;
}

export function EndPanel({ id, lobby, update, connection, log, seats, onClose }: Props) {
  const { view, own, hosts, next_table, refusal, headline } = update;
  const [asked, setAsked] = useState(false);
  const [isChoosing, setChoosing] = useState(readDraft() !== null);
  const heading = useRef<HTMLHeadingElement>(null);
  const problem = !asked ? "" : connection.online ? refusal : OFFLINE;
  const [art, mood] = [artFor(view.game), moodOf(update)];

  const climbs = update.seats.every(({ level }) => (level ?? 0) < (update.suggested_level ?? 0));

  // The focus starts on no button, so that a key meant for the board presses none.
  useEffect(() => {
    if (!document.querySelector("dialog[open]")) heading.current?.focus();
  }, []);

  useEffect(() => {
    if (asked && next_table) go("join", id);
  }, [asked, next_table]);

  function playAgain(setup: Setup | null, level: number | null = null) {
    setAsked(true);
    connection.send({ type: "again", setup, level });
  }

  return (
    <section class={`end ${mood}`} role="dialog" aria-label={headline}>
      <header>
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d={EMBLEMS[mood]} />
        </svg>
        <div>
          <h2 ref={heading} tabIndex={-1} class={view.winners.length > 1 ? "shared" : undefined}>
            {headline}
          </h2>
          <p>
            <Sentence text={view.ending} seats={seats} />
          </p>
        </div>
        <button type="button" aria-label="Put the result away" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      <div class="end-body" tabIndex={0}>
        <Standings {...{ update, seats }} />
        {art.Highlights && (
          <art.Highlights {...{ log, seats }} board={view.board} tempo={tempoOf(update.pace)} />
        )}
        <Bests bests={update.bests} />
        <RecordLink id={id} />
      </div>
      <footer>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        {update.event ? (
          <a class="button primary" href={link("club", update.event)}>
            Back to the club night
          </a>
        ) : update.daily ? (
          <a class="button primary" href={link("daily", view.game, update.daily)}>
            See the day’s scores
          </a>
        ) : next_table ? (
          <a class="button primary" href={link("join", id)}>
            Join the next game
          </a>
        ) : (
          (hosts || own.length > 0) && (
            <>
              <NextLevel
                {...{ lobby, update }}
                hasWon={mood === "won"}
                onPlay={(level) => playAgain(null, level)}
              />
              <button
                type="button"
                class={climbs ? "button" : "button primary"}
                onClick={() => playAgain(null)}
              >
                {update.is_rated
                  ? "Rated rematch"
                  : update.seats.length > 1
                    ? "Rematch"
                    : "Play again"}
              </button>
              <button type="button" class="button" onClick={() => setChoosing(true)}>
                Another game
              </button>
            </>
          )
        )}
        <a class="button good" href={link("review", id)} aria-label="Review the game">
          <Icon name="chart" /> Review
        </a>
      </footer>
      {isChoosing && !next_table && (
        <NextGame
          {...{ lobby, update, problem }}
          onStart={playAgain}
          onEdit={() => setAsked(false)}
          onClose={() => setChoosing(false)}
        />
      )}
    </section>
  );
}
