import type { Update } from "../wire";
import { recordLink } from "./api";
import { Choice } from "./Choice";
import type { Request } from "./connection";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { remember } from "./memory";

type Pace = Update["pace"];

const TEMPOS: Record<Pace, number> = { slow: 1.2, normal: 1, fast: 0.5, instant: 0 };

export const tempoOf = (pace: Pace) =>
  matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : TEMPOS[pace];

interface Props {
  id: string;
  update: Update;
  send(request: Request): void;
  onClose(): void;
}

export function Settings({ id, update, send, onClose }: Props) {
  return (
    <Dialog title="Settings" onClose={onClose}>
      <div class="dialog-body stacked">
        <Choice
          label="Speed"
          help="How quickly bots, dice and forced moves play out."
          choices={Object.keys(TEMPOS) as Pace[]}
          value={update.pace}
          onChange={(pace) => {
            remember("pace", pace);
            send({ type: "pace", pace });
          }}
        />
        {update.record_ready ? (
          <RecordLink id={id} />
        ) : (
          <p class="small-print">The record would show what this game hides, so it has to wait.</p>
        )}
      </div>
    </Dialog>
  );
}

export function RecordLink({ id }: { id: string }) {
  return (
    <a class="button" href={recordLink(id)} download>
      <Icon name="download" /> Download the record
    </a>
  );
}
