// The dialogs that open over a table, one at a time.

import type { ComponentChildren, ComponentProps } from "preact";
import { Guide } from "../../lobby/Guide";
import { Dialog } from "../../ui/Dialog";
import { Problem } from "../../ui/useAction";
import { Log } from "../Log";
import type { Panel, TableProps } from "../props";
import { Invite, OtherDevice } from "./Invite";
import { Menu, Resign } from "./Menu";

interface Props extends TableProps {
  history: ComponentProps<typeof Log>;
  people: ComponentChildren;
  panel: Panel | null;
  setPanel(panel: Panel | null): void;
}

export function Panels({ history, people, panel, setPanel, ...table }: Props) {
  const { id, game, update, connection } = table;
  const { send } = connection;
  const onClose = () => setPanel(null);
  switch (panel) {
    case "guide":
      return <Guide {...{ game, onClose }} houseRules={update.house_rules} />;
    case "menu":
      return <Menu {...{ id, update, send, onClose }} onOpen={setPanel} />;
    case "resign":
      return <Resign {...{ update, send, onClose }} />;
    case "log":
      return (
        <Dialog key={panel} title="What happened" onClose={onClose}>
          <Log {...history} />
        </Dialog>
      );
    case "players":
      return (
        <Dialog key={panel} title="Players" onClose={onClose}>
          <div class="dialog-body">
            {people}
            <Problem text={update.refusal} />
          </div>
        </Dialog>
      );
    case "invite":
      return (
        <Dialog key={panel} title="Invite" onClose={onClose}>
          <div class="dialog-body">
            <p>Whoever has this link can take an open seat, or else watch.</p>
            <Invite id={id} />
          </div>
        </Dialog>
      );
    case "move":
      return (
        <Dialog key={panel} title="Play on another device" onClose={onClose}>
          <OtherDevice {...{ id, update, connection }} />
        </Dialog>
      );
    default:
      return null;
  }
}
