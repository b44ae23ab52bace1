import "./icecool.css";
import { useEffect, useState } from "preact/hooks";
import type { BoardProps } from "../../shell/game";
import type { IceCoolBoard, IceCoolCue } from "../../wire";
import { Card, taskOf } from "./Card";
import { FishMover } from "./controls/FishMover";
import { Flicker, HOW_TO_FLICK } from "./controls/Flicker";
import { DEAD_CENTRE, numbersOf } from "./controls/flick";
import { Hand, offersOf } from "./controls/Hand";
import { useIdleFocus } from "./controls/overlay";
import { catchersRoom, LineButton, Placing } from "./controls/Placing";
import { SpotPicker } from "./controls/SpotPicker";
import { Key } from "./Key";
import { ReplayStrip, useReplay } from "./Replay";
import { Rink } from "./Rink";
import { Scores } from "./Scores";
import type { Lens } from "./scene/camera";
import type { Aim, Scene } from "./scene/picture";
import { centreOf, type Place } from "./scene/space";
import type { Reel } from "./scene/timeline";
import { shotsIn } from "./shots";

/** The gesture is spelled out until each player has made this many flicks. */
const HINTED_FLICKS = 2;

type Props = BoardProps<IceCoolBoard, IceCoolCue>;

export function Board(props: Props) {
  const { board, film, log, seats, held, over, toMove, space, tempo, play } = props;
  const { plan, player } = board;
  const [aim, setAim] = useState<Aim | null>(null);
  const [spot, setSpot] = useState(DEAD_CENTRE);
  const [trialPlace, setTrialPlace] = useState(centreOf(catchersRoom(plan)).map(Math.round));
  const [isMovingFish, setMovingFish] = useState(false);
  const shots = shotsIn(log);
  const flicksMade = shots.filter(({ seat }) => seat === player).length;
  const replay = useReplay(shots);
  const reel = reelOf(film) ?? replay.reel;
  const mayAct = !reel && toMove !== null && held.includes(toMove);
  const penguin = board.players[player]?.place;
  const isShared = held.length > 1 && !over;
  const owner = over ? -1 : board.players.findIndex(({ hand }) => hand?.length);
  const [ownersCards, ownersSeat] = [board.players[owner], seats[owner]];

  useEffect(() => {
    setAim(null);
    setMovingFish(false);
  }, [log.length]);

  useEffect(() => {
    setSpot(DEAD_CENTRE);
  }, [shots.length]);

  function controls(lens: Lens) {
    const shared = { lens, plan, play };
    if (isMovingFish) {
      return (
        <FishMover
          {...shared}
          seats={seats}
          moves={board.fish_moves}
          onCancel={() => setMovingFish(false)}
        />
      );
    }
    if (board.open === "place")
      return <Placing {...shared} place={trialPlace} onMove={setTrialPlace} />;
    if (!penguin) return null;
    return (
      <>
        {board.open === "flick" && (
          <Flicker
            {...{ lens, aim }}
            place={penguin}
            hint={flicksMade < HINTED_FLICKS ? HOW_TO_FLICK : ""}
            onAim={setAim}
            onFlick={(final) => play(`flick ${numbersOf(final, spot)}`)}
          />
        )}
        {!aim &&
          board.lines.map((line) => (
            <LineButton key={line.move} {...shared} {...{ line, penguin }} />
          ))}
      </>
    );
  }

  const scene = sceneOf(board, trialPlace, over || isMovingFish ? null : player, aim);
  const active = reel?.seat ?? (over ? null : player);
  return (
    <div class={space.wide ? "icecool across" : "icecool"}>
      <Scores {...{ board, seats, active }} showsHands={!isShared} />
      <Rink
        {...{ plan, scene, reel, tempo }}
        colours={seats.map(({ colour }) => colour)}
        tools={
          <Key
            glyph="replay"
            label="Watch the last shot again"
            disabled={!shots.length || film !== null}
            onClick={() => replay.watch(shots.length - 1)}
          />
        }
      >
        {(lens) => (
          <>
            <News {...props} />
            {mayAct && controls(lens)}
            {replay.reel && !film && <ReplayStrip {...replay} />}
          </>
        )}
      </Rink>
      <div class="ice-dock">
        {!board.may_end && (
          <SpotPicker
            colour={seats[held.includes(player) ? player : (held[0] ?? player)]?.colour ?? ""}
            spot={spot}
            disabled={!mayAct || board.open !== "flick"}
            onChange={setSpot}
          />
        )}
        <div class="ice-actions">
          {ownersCards && ownersSeat && (
            <Hand
              key={owner}
              name={ownersSeat.name}
              player={ownersCards}
              offers={mayAct ? offersOf(board, play, () => setMovingFish(true)) : []}
              isShared={isShared}
            />
          )}
          {mayAct && board.may_end && <EndTurn play={play} />}
        </div>
      </div>
    </div>
  );
}

function reelOf(film: Props["film"]): Reel | null {
  if (!film?.cue.shot) return null;
  const { step, cue, onEnd } = film;
  return { key: `step ${step}`, seat: cue.seat, shot: film.cue.shot, speed: 1, pause: 0, onEnd };
}

/** A Catcher who is choosing a place is shown there, and the camera does not follow them. */
function sceneOf(board: IceCoolBoard, trial: Place, active: number | null, aim: Aim | null): Scene {
  const { catcher, players } = board;
  const places = players.map(({ place }) => place);
  const fish = players.map((player) => player.fish);
  return board.open === "place"
    ? { catcher, fish, places: places.with(catcher, trial), active: null }
    : { catcher, fish, places, active, aim };
}

function EndTurn({ play }: Pick<Props, "play">) {
  return (
    <button type="button" ref={useIdleFocus()} class="button primary" onClick={() => play("end")}>
      End turn
    </button>
  );
}

/** The round, the task that was called, and the cards that were just drawn. */
function News({ board, cues, held, tempo }: Props) {
  const lastShot = cues.findLastIndex(({ kind }) => kind === "shot");
  const drawn = held.length === 1 && tempo > 0 ? cues.slice(lastShot + 1) : [];
  return (
    <div class="ice-news">
      <p>
        Round {board.round} of {board.rounds}
      </p>
      {board.task && <p class="task">Task: {taskOf(board.task).words}</p>}
      <div class="ice-cards drawn">
        {drawn.map(({ card, step }) => card && <Card key={step} card={card} />)}
      </div>
    </div>
  );
}
