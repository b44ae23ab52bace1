// Who is at the table.

import "./players.css";
import type { ComponentChildren } from "preact";
import type { Seat } from "../board/game";
import type { Send } from "../net/useConnection";
import { Face } from "../ui/Face";
import { ratingText } from "../ui/Rating";
import { counted } from "../ui/words";
import type { SeatView, Update } from "../wire";
import { winsOf } from "./tally";

const STATUSES: Record<SeatView["status"], string> = {
  bot: "",
  open: "waiting for a friend",
  here: "here",
  elsewhere: "at another of these games",
  away: "away",
  absent: "gone",
  replaced: "gone: a bot plays",
  resigned: "resigned: a bot plays",
};

export const hasGone = ({ status }: SeatView) => status === "away" || status === "absent";

/** It then has no hints and no undo. */
export const isCompetitive = ({ is_rated, event, daily }: Update) =>
  is_rated || Boolean(event ?? daily);

/** Whether this page may have a bot play for the person in that seat. */
export function mayStandIn(update: Update, seat: number, secondsLeft?: number | null): boolean {
  const { hosts, own, seats, days_a_turn, waits_for, allows_stand_ins } = update;
  const player = seats[seat];
  if (!player || !(hosts || own.length) || isCompetitive(update)) return false;
  return days_a_turn
    ? hasGone(player) && waits_for.includes(seat) && secondsLeft === 0
    : player.status === "absent" && allows_stand_ins;
}

interface Props {
  secondsLeft?: number | null;
  update: Update;
  seats: Seat[];
  send: Send;
}

export function Players({ children, ...props }: Props & { children: ComponentChildren }) {
  const { update } = props;
  const lacksHints = update.seats.some(({ may_hint, status }) => status === "here" && !may_hint);
  return (
    <div class="players-panel">
      <Roster {...props} />
      {lacksHints && !isCompetitive(update) && (
        <p class="aside">A player gets hints once everyone else allows it.</p>
      )}
      {update.watching > 0 && <p class="aside">{update.watching} watching</p>}
      {children}
    </div>
  );
}

export function Roster({ update, seats, send, secondsLeft }: Props) {
  const { view, own, hosts, games } = update;
  const isRunning = view.to_move !== null;
  const hasBegun = update.seats.every(({ status }) => status !== "open");
  const mayReplace = (seat: number) =>
    update.seats[seat]?.status === "open" ? hosts : mayStandIn(update, seat, secondsLeft);
  return (
    <ul class="roster">
      {update.seats.map((player, seat) => {
        const { name, bot, status, may_hint, allowed_hints, hints_taken, level, rating } = player;
        const notes = [
          own.includes(seat) && status === "here"
            ? "you"
            : update.days_a_turn && hasGone(player)
              ? "away"
              : STATUSES[status],
          level && `level ${level}`,
          rating && ratingText(rating.rating, rating.is_provisional),
          games > 0 && winsOf(player),
          hints_taken > 0 ? counted(hints_taken, "hint") : may_hint && "may ask for hints",
        ];
        return (
          <li key={seat} class={status} style={{ "--seat": seats[seat]?.colour }}>
            <Face level={level} />
            <p>
              <bdi class="name">{name}</bdi>
              <span class="aside">{notes.filter(Boolean).join(" · ")}</span>
            </p>
            {!hasBegun && status !== "open" && (hosts || own.includes(seat)) ? (
              <button
                type="button"
                class="button"
                aria-label={own.includes(seat) ? `Stand up as ${name}` : `Free the seat of ${name}`}
                onClick={() => send({ type: "open", seat })}
              >
                {own.includes(seat) ? "Stand up" : "Free the seat"}
              </button>
            ) : isRunning && mayReplace(seat) ? (
              <button type="button" class="button" onClick={() => send({ type: "bot", seat })}>
                Let a bot play
              </button>
            ) : (
              isRunning &&
              !isCompetitive(update) &&
              own.some((each) => each !== seat) &&
              status !== "open" &&
              !bot && (
                <label>
                  <input
                    type="checkbox"
                    aria-label={`Allow hints for ${name}`}
                    checked={allowed_hints}
                    onChange={() => send({ type: "allow_hints", seat, allowed: !allowed_hints })}
                  />
                  Allow hints
                </label>
              )
            )}
          </li>
        );
      })}
    </ul>
  );
}
