// Face-down cards, which show only while pressed, and what they can do.

import type { TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";
import type { BoardProps } from "../../../board/game";
import { advising } from "../../../pieces/controls";
import { counted, possessive } from "../../../ui/words";
import type { IceCoolBoard, IceCoolPlayer } from "../../../wire";
import { Card, taskOf } from "../Card";
import type { GlyphName } from "../shapes";
import { Glyph, IconButton } from "./IconButton";

export interface Offer {
  glyph: GlyphName;
  caption: string;
  label: string;
  isAdvised: boolean;
  take(): void;
}

export function offersOf(
  { board, advised, play }: BoardProps<IceCoolBoard, unknown>,
  moveFish: () => void,
) {
  const tasks = board.tasks.map(({ move, tasks: [task = ""] }): Offer => {
    const { glyph, name, words } = taskOf(task);
    return {
      glyph,
      caption: `${name} task`,
      label: `Call the task: ${words}`,
      isAdvised: move === advised,
      take: () => play(move),
    };
  });
  const skates = board.skates.map(({ move, tasks }): Offer => {
    const names = tasks.map((task) => taskOf(task).name);
    const caption = board.skates.length > 1 ? names.join("+") : "Skate again";
    const label = `Skate again, turning up ${names.join(" and ")}`;
    return { glyph: "skate", caption, label, isAdvised: move === advised, take: () => play(move) };
  });
  const fish: Offer = {
    glyph: "fish",
    caption: "Move fish",
    label: "Move a fish",
    isAdvised: board.fish_moves.some(({ move }) => move === advised),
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
      {!isShared &&
        offers.map(({ take, isAdvised, ...key }) => (
          <IconButton
            key={key.label}
            {...key}
            {...advising(isAdvised)}
            class="ice-key gold"
            onClick={take}
          />
        ))}
      {isHeld && (
        <div class="ice-hand slab" role="status">
          <b>{counted(player.points, "point")} in all</b>
          <div class="ice-cards">
            {player.hand?.map((card, index) => (
              <Card key={index} card={card} />
            ))}
          </div>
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

const isHoldKey = (key: string) => key === " " || key === "Enter";
