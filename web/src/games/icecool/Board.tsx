import "./icecool.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { BoardProps } from "../../board/game";
import { advising, Played } from "../../pieces/controls";
import type { IceCoolBoard, IceCoolCue } from "../../wire";
import { AdvisedFish, FishMover } from "./controls/FishMover";
import { AdvisedFlick, FlickControl, HOW_TO_FLICK, PlayedFlick } from "./controls/FlickControl";
import { CENTRE_SPOT } from "./controls/flick";
import { Hand, offersOf } from "./controls/Hand";
import { IconButton } from "./controls/IconButton";
import { onPixel, useIdleFocus } from "./controls/overlay";
import { AdvisedPlace, catchersRoom, LineButtons, Placing, PlayedPlace } from "./controls/Placing";
import { SpotPicker } from "./controls/SpotPicker";
import { END, writeFlick } from "./moves";
import { ReplayStrip, useReplay } from "./Replay";
import { RoundStatus } from "./RoundStatus";
import { SchoolView } from "./SchoolView";
import { Scores } from "./Scores";
import { SchoolInWords, SeatLabels } from "./SeatLabels";
import type { Camera } from "./scene/camera";
import { above, centreOf, clamp, type Place } from "./scene/geometry";
import type { Aim, Scene } from "./scene/snapshot";
import { type Playback, pathOf } from "./scene/timeline";
import { shotsIn, useFilmed } from "./shots";

/** The gesture is spelled out until each player has made this many flicks. */
const HINTED_FLICKS = 2;

/** At the instant pace a shot is still shown, at this share of its length. */
const LEAST_TEMPO = 0.3;

export type Props = BoardProps<IceCoolBoard, IceCoolCue>;

export function Board(props: Props) {
  const { board, film, log, seats, held, over, toMove, advised, played, space, tempo, play } =
    props;
  const { plan, player } = board;
  const [aim, setAim] = useState<Aim | null>(null);
  const [spot, setSpot] = useState(CENTRE_SPOT);
  const [trialPlace, setTrialPlace] = useState(centreOf(catchersRoom(plan)).map(Math.round));
  const [isMovingFish, setMovingFish] = useState(false);
  const shots = shotsIn(log);
  const flicksMade = shots.filter(({ seat }) => seat === player).length;
  const replay = useReplay(shots);
  const playback = playbackOf(props) ?? replay.playback;
  const last = useFilmed(shots.at(-1));
  const mayAct = !playback && toMove !== null && held.includes(toMove);
  // Kept for as long as the advice, so that a new view does not undo what the player has adjusted.
  const advisedFlick = board.flicks.find(({ move }) => move === advised);
  const advisedPlacing = board.placings.find(({ move }) => move === advised);
  const flick = useMemo(() => advisedFlick, [advisedFlick?.move]);
  const place = useMemo(() => advisedPlacing?.place ?? null, [advisedPlacing?.move]);
  const fishMove = board.fish_moves.find(({ move }) => move === advised);
  const playedFlick = board.flicks.find(({ move }) => move === played);
  const playedPlace = board.placings.find(({ move }) => move === played)?.place;
  const penguin = board.players[player]?.place;
  const isShared = held.length > 1 && !over;
  const isOpen = board.players.every(({ hand }) => hand !== null);
  const owner = isOpen ? (toMove ?? -1) : board.players.findIndex(({ hand }) => hand?.length);
  const [ownersCards, ownersSeat] = [board.players[owner], seats[owner]];

  useEffect(() => {
    setAim(null);
    setMovingFish(false);
  }, [log.length]);

  useEffect(() => {
    setSpot(flick ?? CENTRE_SPOT);
  }, [shots.length, flick]);

  useEffect(() => {
    if (place) setTrialPlace(place);
  }, [place]);

  const isReplaying = replay.playback !== null && !film;
  useEffect(() => {
    props.onAside?.(isReplaying ? "You are watching a replay." : "");
    return () => props.onAside?.("");
  }, [isReplaying]);

  // The last shot's path stays on the floor until the next round, or the next aim.
  const path = useMemo(
    () => (last?.shot.film && !last.shot.id_cards ? pathOf(last.shot.film, last.seat) : []),
    [last?.shot],
  );

  function controls(camera: Camera) {
    const shared = { camera, plan, play };
    if (isMovingFish) {
      return (
        <FishMover
          {...shared}
          seats={seats}
          moves={board.fish_moves}
          advice={fishMove}
          onCancel={() => setMovingFish(false)}
        />
      );
    }
    if (board.open === "place")
      return <Placing {...shared} place={trialPlace} advised={place} onMove={setTrialPlace} />;
    if (!penguin) return null;
    return (
      <>
        {board.open === "flick" && (
          <FlickControl
            {...{ camera, aim }}
            place={penguin}
            advised={flick}
            hint={flicksMade < HINTED_FLICKS ? HOW_TO_FLICK : ""}
            onAim={setAim}
            onFlick={(final) =>
              play(final === flick && spot === flick ? flick.move : writeFlick(final, spot))
            }
          />
        )}
        {board.stuck && (
          <div
            class="ice-ring attempt"
            aria-hidden="true"
            style={onPixel(camera.project(above(penguin)))}
            onPointerDown={() => play(writeFlick({ direction: 0, power: 1 }, spot))}
          />
        )}
        {!aim && <LineButtons {...{ camera, board, penguin, advised, played, play }} />}
      </>
    );
  }

  const mover = over ? toMove : player;
  const trial = board.open === "place" ? trialPlace : place;
  const scene = {
    ...sceneOf(board, trial, isMovingFish ? null : mover, aim),
    path: aim ? [] : path,
    pathOf: last?.seat,
  };
  const active = playback?.seat ?? mover;
  return (
    <div
      class={`icecool ${space.shape === "wide" ? "across" : ""} ${over || !held.length ? "watched" : ""}`}
    >
      <Scores {...{ board, seats, active, isOpen }} showsHands={!isShared} />
      <SchoolInWords {...{ board, seats }} />
      <SchoolView
        {...{ plan, scene, playback, tempo }}
        colours={seats.map(({ colour }) => colour)}
        isAiming={(mayAct && board.open === "flick" && !isMovingFish) || playback?.isFelt}
        tools={
          <IconButton
            glyph="replay"
            label="Watch the last shot again"
            disabled={!shots.length || film !== null}
            onClick={() => replay.watch(shots.length - 1)}
          />
        }
      >
        {(camera) => (
          <>
            <RoundStatus {...props} last={playback ? undefined : last} />
            {!playback && <SeatLabels {...{ camera, plan, scene, seats }} />}
            {mayAct && playedFlick && penguin && (
              <PlayedFlick camera={camera} place={penguin} aim={playedFlick} />
            )}
            {mayAct && playedPlace && <PlayedPlace camera={camera} place={playedPlace} />}
            {mayAct && flick && penguin && (
              <AdvisedFlick camera={camera} place={penguin} aim={flick} />
            )}
            {mayAct && place && <AdvisedPlace {...{ camera, place }} />}
            {mayAct && fishMove && <AdvisedFish {...{ camera, plan }} move={fishMove} />}
            {mayAct && controls(camera)}
            {isReplaying && <ReplayStrip {...replay} />}
          </>
        )}
      </SchoolView>
      <div class="ice-dock">
        {!board.may_end && held.length > 0 && !over && (
          <SpotPicker
            colour={seats[held.includes(player) ? player : (held[0] ?? player)]?.colour ?? ""}
            spot={spot}
            advised={flick}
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
              offers={
                mayAct
                  ? offersOf({ ...props, advised: isMovingFish ? undefined : advised }, () =>
                      setMovingFish(true),
                    )
                  : []
              }
              {...{ isShared, isOpen }}
            />
          )}
          {mayAct && board.may_end && <EndTurn {...{ advised, played, play }} />}
        </div>
      </div>
    </div>
  );
}

function playbackOf({ film, held, tempo }: Props): Playback | null {
  if (!film?.cue.shot) return null;
  const { step, cue, onEnd } = film;
  const [seat, speed] = [cue.seat, 1 / clamp(tempo, LEAST_TEMPO, 1)];
  return {
    key: `step ${step}`,
    seat,
    shot: film.cue.shot,
    speed,
    pause: 0,
    isFelt: held.includes(seat),
    onEnd,
  };
}

/** A Catcher who is choosing a place is shown there, and the camera does not follow them. */
function sceneOf(
  board: IceCoolBoard,
  trial: Place | null,
  active: number | null,
  aim: Aim | null,
): Scene {
  const { catcher, players } = board;
  const places = players.map(({ place }) => place);
  const fish = players.map((player) => player.fish);
  return trial
    ? { catcher, fish, places: places.with(catcher, trial), active: null }
    : { catcher, fish, places, active, aim };
}

function EndTurn({ advised, played, play }: Pick<Props, "advised" | "played" | "play">) {
  return (
    <button
      type="button"
      ref={useIdleFocus()}
      class="button primary"
      {...advising(advised === END)}
      onClick={() => play(END)}
    >
      End turn
      {played === END && <Played />}
    </button>
  );
}
