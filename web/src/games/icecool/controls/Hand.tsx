// Face-down cards, which show only while pressed, and what they can do.

import type { TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";
import type { BoardProps } from "../../../board/game";
import { advising } from "../../../pieces/controls";
import { Dialog } from "../../../ui/Dialog";
import { counted, possessive } from "../../../ui/words";
import type { IceCoolBoard, IceCoolPlayer } from "../../../wire";
import { Cards, taskOf } from "../Card";
import type { GlyphName } from "../shapes";
import { Glyph, IconButton } from "./IconButton";

export interface Offer {
  glyph: GlyphName;
  /** Offers with one caption share a button. */
  caption: string;
  label: string;
  /** What it takes and gives, to be read before it is taken. Without this, a tap takes it. */
  terms?: string;
  isAdvised: boolean;
  wasPlayed: boolean;
  take(): void;
}

export function offersOf(
  { board, advised, played, play }: BoardProps<IceCoolBoard, unknown>,
  moveFish: () => void,
) {
  const taking = (move: string) => ({
    isAdvised: move === advised,
    wasPlayed: move === played,
    take: () => play(move),
  });
  const tasks = board.tasks.map(
    ({ move, tasks: [task = ""] }): Offer => ({
      glyph: taskOf(task).glyph,
      caption: "Call a task",
      label: `Call the task: ${taskOf(task).words}`,
      terms: "Pull it off with this flick, and you draw another card. A miss costs nothing.",
      ...taking(move),
    }),
  );
  const skates = board.skates.map(
    ({ move, tasks }): Offer => ({
      glyph: "skate",
      caption: "Skate again",
      label: `Turn up ${tasks.map((task) => `the ${taskOf(task).name} 1`).join(" and ")}, and skate`,
      terms: "Two 1s buy another turn now. They still score, but their tasks are gone.",
      ...taking(move),
    }),
  );
  const fish: Offer = {
    glyph: "fish",
    caption: "Move fish",
    label: "Move a fish",
    isAdvised: board.fish_moves.some(({ move }) => move === advised),
    wasPlayed: board.fish_moves.some(({ move }) => move === played),
    take: moveFish,
  };
  return [...tasks, ...skates, ...(board.fish_moves.length ? [fish] : [])];
}

interface Props {
  name: string;
  player: IceCoolPlayer;
  offers: Offer[];
  /** Others can see this screen, so the offers too are hidden with the cards. */
  isShared: boolean;
  /** The cards are on show elsewhere, so there is nothing to hold. */
  isOpen: boolean;
}

export function Hand({ name, player, offers, isShared, isOpen }: Props) {
  const [isHeld, setHeld] = useState(false);
  const [pointed, setPointed] = useState<Offer["label"] | null>(null);
  const hidden = isShared ? offers : [];
  const purpose = `Hold to see ${isShared ? "and use " : ""}${possessive(name)} cards`;

  function labelUnder({ clientX, clientY }: PointerEvent) {
    const button = document.elementFromPoint(clientX, clientY)?.closest(".ice-hand button");
    return button?.getAttribute("title") ?? null;
  }

  function hold(event: TargetedPointerEvent<HTMLButtonElement>) {
    event.currentTarget.setPointerCapture(event.pointerId);
    setHeld(true);
  }

  function letGo(offer?: Offer) {
    setHeld(false);
    setPointed(null);
    offer?.take();
  }

  function type({ key, repeat }: KeyboardEvent) {
    if (isHoldKey(key) && !repeat) setHeld(true);
    const offer = hidden[Number(key) - 1];
    if (isHeld && offer) letGo(offer);
  }

  return (
    <>
      <button
        type="button"
        class="ice-key ice-peek"
        hidden={isOpen}
        aria-label={purpose}
        {...advising(!isHeld && hidden.some(({ isAdvised }) => isAdvised))}
        onPointerDown={hold}
        onPointerMove={(event) => isHeld && setPointed(labelUnder(event))}
        onPointerUp={(event) => letGo(hidden.find(({ label }) => label === labelUnder(event)))}
        onPointerCancel={() => letGo()}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={type}
        onKeyUp={({ key }) => isHoldKey(key) && letGo()}
        onBlur={() => letGo()}
      >
        <Glyph name="cards" />
        {isShared ? purpose : "Cards"}
      </button>
      {!isShared && <Uses offers={offers} />}
      {isHeld && (
        <div class="ice-hand slab" role="status">
          <b>{counted(player.points, "point")} in all</b>
          <Cards player={player} />
          {[...new Set(player.hand?.flatMap(({ task }) => task ?? []))].map(
            (task) =>
              hidden.length === 0 && (
                <small key={task}>
                  <b>{taskOf(task).name}:</b> {taskOf(task).words}.
                </small>
              ),
          )}
          {hidden.length > 0 && <small>Slide onto one and let go, or type its number.</small>}
          {hidden.map((offer, index) => (
            <button
              key={offer.label}
              type="button"
              class={offer.label === pointed ? "ice-offer pointed" : "ice-offer"}
              title={offer.label}
              {...advising(offer.isAdvised)}
              onPointerDown={() => letGo(offer)}
            >
              <kbd>{index + 1}</kbd>
              <Glyph name={offer.glyph} />
              {offer.label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

/** On a screen of one's own: a button for each use of the cards, which asks before it spends any. */
function Uses({ offers }: { offers: Offer[] }) {
  const [opened, setOpened] = useState<string | null>(null);
  const alike = (caption: string | null) => offers.filter((offer) => offer.caption === caption);
  const [asked] = alike(opened);
  return (
    <>
      {offers
        .filter((offer) => alike(offer.caption)[0] === offer)
        .map(({ glyph, caption, label, terms, take }) => (
          <IconButton
            key={caption}
            {...{ glyph, caption }}
            label={terms ? caption : label}
            wasPlayed={alike(caption).some(({ wasPlayed }) => wasPlayed)}
            {...advising(!asked && alike(caption).some(({ isAdvised }) => isAdvised))}
            class="ice-key gold"
            onClick={terms ? () => setOpened(caption) : take}
          />
        ))}
      {asked && (
        <Dialog title={asked.caption} onClose={() => setOpened(null)}>
          <div class="dialog-body">
            <p>{asked.terms}</p>
            {alike(opened).map(({ glyph, label, isAdvised, take }) => (
              <button
                key={label}
                type="button"
                class="ice-offer"
                {...advising(isAdvised)}
                onClick={() => {
                  setOpened(null);
                  take();
                }}
              >
                <Glyph name={glyph} />
                {label}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

const isHoldKey = (key: string) => key === " " || key === "Enter";
