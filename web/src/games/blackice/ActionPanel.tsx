import { useLayoutEffect, useState } from "preact/hooks";
import { type Box, onBox } from "../../board/Stage";
import { advising, offering, Played } from "../../pieces/controls";
import { Die } from "../../pieces/Die";
import { MarkedPyramid } from "../../pieces/marks";
import { Dialog } from "../../ui/Dialog";
import { capitalised } from "../../ui/words";
import type { BlackIceDie } from "../../wire";
import type { Props } from "./Board";
import { Codes } from "./Codes";
import { type Choice, fitting, hintFor } from "./choice";
import { FACES, Face, Sign } from "./faces";
import { END, GUESS } from "./moves";

const MS_BEFORE_TURNING_WILD = 1000;
const ROLL_SECONDS = 0.7;
const DIE_SIZES = { tall: 64, low: 44, wide: 78 };

interface PanelProps extends Props {
  box: Box;
  choice: Choice;
  /** The part of the advised move to pick now. */
  tap: Choice;
  playedDie?: number;
  onChoose(choice: Choice): void;
}

const PURPOSES: Record<string, string> = {
  peek: "look under a lock",
  swap: "two locks or keys",
  set: "cap a key",
  reset: "hide a new code",
  copy: "a rival’s cap",
  wild: "any action",
};

const NumberedFace = ({ face }: { face: number }) => <Face face={FACES[face] ?? ""} />;

const isFlexible = (die: BlackIceDie) => die.face === "wild" || die.null !== "";

/** The dice, and all that is picked away from the board. */
export function ActionPanel(props: PanelProps) {
  const { board, seats, box, choice, advised, played, play } = props;
  const [guessing, setGuessing] = useState(false);
  const picked = board.dice[choice.die ?? -1];
  // A plain die is its own action.
  const hasActionsToPick = picked ? isFlexible(picked) : choice.action !== undefined;
  const waiting = `${seats[board.player]?.name} rolled these.`;
  const hint = board.dice.every(({ spent }) => spent)
    ? "All three dice are spent."
    : hintFor(choice);
  return (
    <section class="slab action-panel" style={onBox(box)} aria-label="Dice and actions">
      <Dice {...props} />
      <p class="next-step">
        {board.may_end ? hint : board.dice.some((die) => !die.spent) && waiting}
      </p>
      {choice.action === "set" && choice.row ? (
        <Palette {...props} />
      ) : (
        hasActionsToPick && <Actions {...props} />
      )}
      <div class="finish">
        <button
          type="button"
          class="button"
          disabled={!board.may_end}
          data-next={board.offers.length === 0}
          {...advising(advised === END)}
          onClick={() => play(END)}
        >
          End turn
          {played === END && <Played />}
        </button>
        <button
          type="button"
          class="button danger"
          disabled={!board.may_guess && !board.may_end}
          {...offering(board.may_guess)}
          {...advising(advised === GUESS && !guessing)}
          onClick={() => (board.may_guess ? setGuessing(true) : play(GUESS))}
        >
          Open the locks
          {played === GUESS && <Played />}
        </button>
      </div>
      {guessing && board.may_guess && (
        <Dialog title="Open the locks?" onClose={() => setGuessing(false)}>
          <div class="dialog-body secret">
            <Codes codes={[...(board.keys[board.player] ?? []).entries()]} />
            <p>If that is the password, you win. If one key is wrong, you lose.</p>
          </div>
          <div class="dialog-actions">
            <button type="button" class="button" data-first onClick={() => setGuessing(false)}>
              Not yet
            </button>
            <button
              type="button"
              class="button danger"
              {...advising(advised === GUESS)}
              onClick={() => {
                setGuessing(false);
                play(GUESS);
              }}
            >
              Yes, open them
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}

function Dice({ board, cues, space, tempo, choice, tap, playedDie, onChoose }: PanelProps) {
  const roll = cues.findLast((cue) => cue.kind === "rolled");
  const [settled, setSettled] = useState<number | null>(null);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(roll?.step ?? null), MS_BEFORE_TURNING_WILD * tempo);
    return () => clearTimeout(timer);
  }, [roll?.step]);
  const fell = roll && roll.step !== settled && tempo ? roll.fell : undefined;
  const paying = choice.die ?? (choice.action ? fitting(board.offers, choice)[0]?.die : undefined);

  return (
    <div class="dice" style={{ "--die-size": `${DIE_SIZES[space.shape]}px` }}>
      {board.dice.map((rolled, die) => {
        const { face, spent, null: why } = rolled;
        const label = `${capitalised(face)} die${why && `, wild for now: ${why}`}`;
        return (
          <button
            key={die}
            type="button"
            class={spent ? "spent" : why ? "wild-now" : undefined}
            disabled={!board.offers.some((offer) => offer.die === die)}
            aria-pressed={die === paying}
            data-next={choice.die === undefined && !choice.action}
            {...advising(die === tap.die)}
            onClick={() =>
              onChoose(
                die === choice.die ? {} : { die, action: isFlexible(rolled) ? undefined : face },
              )
            }
          >
            <Die
              Face={NumberedFace}
              face={FACES.indexOf(fell?.[die] ?? face)}
              size={DIE_SIZES[space.shape]}
              label={spent ? `${label}, spent` : label}
              rollKey={roll?.step ?? null}
              seconds={ROLL_SECONDS * tempo}
              from={[die - 1, 1]}
            />
            {!why && !spent && (
              <span class="purpose" aria-hidden="true">
                {PURPOSES[face]}
              </span>
            )}
            {why && (
              <span class="null" aria-hidden="true">
                <b>
                  <svg viewBox="-9 -12 18 24" aria-hidden="true">
                    <Sign face="wild" />
                  </svg>
                  Wild
                </b>{" "}
                <span>{why}</span>
              </span>
            )}
            {die === playedDie && <Played />}
          </button>
        );
      })}
    </div>
  );
}

function Actions({ board, choice, tap, onChoose }: PanelProps) {
  return (
    <div class="chips">
      {FACES.slice(0, -1).map((action) => {
        const keepsDie = fitting(board.offers, { die: choice.die, action }).length > 0;
        return (
          <button
            key={action}
            type="button"
            disabled={!board.may_end && action !== choice.action}
            data-next={choice.die !== undefined && !choice.action}
            {...offering(fitting(board.offers, { action }).length > 0)}
            {...advising(action === tap.action)}
            aria-pressed={action === choice.action}
            onClick={() => onChoose({ die: keepsDie ? choice.die : undefined, action })}
          >
            <svg viewBox="-13 -13 26 26" aria-hidden="true">
              <Sign face={action} />
            </svg>
            {capitalised(action)}
          </button>
        );
      })}
    </div>
  );
}

function Palette({ board, choice, tap, onChoose }: PanelProps) {
  return (
    <div class="chips palette">
      {board.colours.map((colour) => (
        <button
          key={colour}
          type="button"
          aria-pressed={colour === choice.colour}
          data-next
          {...offering(fitting(board.offers, { ...choice, colour }).length > 0)}
          {...advising(colour === tap.colour)}
          onClick={() => onChoose({ ...choice, colour })}
        >
          <svg viewBox="-15 -29 30 31" aria-hidden="true">
            <MarkedPyramid name={colour} size={0} />
          </svg>
          {colour}
        </button>
      ))}
    </div>
  );
}
