import { useReducer } from "preact/hooks";
import { applyTheme, type Pace, TEMPOS } from "../../app/preferences";
import { recall, remember } from "../../app/storage";
import { recordLink } from "../../net/api";
import type { Send } from "../../net/useConnection";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import type { Update } from "../../wire";
import type { Panel } from "../props";

interface Props {
  update: Update;
  send: Send;
  onClose(): void;
}

export function Menu(props: Props & { id: string; onOpen(panel: Panel): void }) {
  const { id, update, send, onOpen, onClose } = props;
  const { view, own, held, hosts, seats } = update;
  const isPlaying = view.to_move !== null && seats.every(({ status }) => status !== "open");
  const item = (panel: Panel, label: string) => (
    <button type="button" class="button" onClick={() => onOpen(panel)}>
      {label}
    </button>
  );
  return (
    <Dialog title="Menu" onClose={onClose}>
      <div class="dialog-body stacked">
        <div class="menu">
          {item("guide", "How to play")}
          {item("log", "What happened")}
          {!update.daily && item("invite", "Invite")}
          {own.length > 0 && !update.next_table && item("move", "Switch device")}
          {isPlaying && held.length > 0 && item("resign", "Resign")}
          {!update.why_no_record && <RecordLink id={id} />}
        </div>
        {update.why_no_record && <p class="small-print">{update.why_no_record}</p>}
        {(hosts || own.length > 0) && (
          <Choice
            label="Speed"
            help="How quickly bots, dice and forced moves play out. At Instant, dice throw themselves."
            choices={Object.keys(TEMPOS) as Pace[]}
            value={update.pace}
            onChange={(pace) => {
              remember("pace", pace);
              send({ type: "pace", pace });
            }}
          />
        )}
        <Preferences />
      </div>
    </Dialog>
  );
}

export function Preferences() {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const keep: typeof remember = (key, value) => {
    remember(key, value);
    applyTheme();
    redraw();
  };
  return (
    <>
      <Choice
        label="Theme"
        choices={["auto", "light", "dark"] as const}
        value={recall("theme")}
        onChange={(theme) => keep("theme", theme)}
      />
      <Choice
        label="Sound"
        choices={["on", "off"] as const}
        value={recall("sound")}
        onChange={(sound) => keep("sound", sound)}
      />
      {"vibrate" in navigator && navigator.maxTouchPoints > 0 && (
        <Choice
          label="Vibration"
          choices={["on", "off"] as const}
          value={recall("vibration")}
          onChange={(vibration) => keep("vibration", vibration)}
        />
      )}
    </>
  );
}

export function Resign({ update, send, onClose }: Props) {
  const { held, seats } = update;
  const people = seats.filter(({ status }) => !["bot", "replaced", "resigned"].includes(status));
  const goesOn = seats.length > 2 && people.length > 1;
  function resign(seat: number) {
    send({ type: "resign", seat });
    onClose();
  }
  return (
    <Dialog title="Resign?" onClose={onClose}>
      <p class="dialog-body">
        {goesOn ? "A bot plays on in your place, so the others can finish." : "That ends the game."}
        {update.daily && " Your score so far stands for the day."}
        {update.is_rated && " It counts as a loss in your rating."}
      </p>
      <div class="dialog-actions">
        {held.map((seat) => (
          <button key={seat} type="button" class="button danger" onClick={() => resign(seat)}>
            {held.length > 1 ? `Resign as ${seats[seat]?.name}` : "Resign"}
          </button>
        ))}
        <button type="button" class="button" data-first onClick={onClose}>
          Play on
        </button>
      </div>
    </Dialog>
  );
}

export function RecordLink({ id }: { id: string }) {
  return (
    <a class="button" href={recordLink(id)} aria-label="Download the record" download>
      <Icon name="download" /> Record
    </a>
  );
}
