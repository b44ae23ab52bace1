// All that moves: penguins, fish, and the marks on the floor.

import {
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  PlaneGeometry,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { range } from "../../../ui/words";
import type { IceCoolPlan } from "../../../wire";
import { above, centreOf, DEGREE } from "../scene/geometry";
import type { Fish, Penguin, Snapshot } from "../scene/snapshot";
import { capGeometry, fishGeometry, penguinGeometry, scarfGeometry } from "./figures";
import { seeThroughBefore } from "./seeThrough";

const FISH_EACH = 3;
const FISH_TRANSPARENCY = 0.6;
const MOST_DOTS = 200;
const MARK_HEIGHT_MM = 0.5;
/** From the centre of the base to the middle of the whole penguin. */
const CENTRE_MM = 5;
const FAR_AWAY_MM = 1e5;

const newPlastic = () =>
  new MeshPhongMaterial({ vertexColors: true, shininess: 70, specular: "#555" });

/** One seat's penguin and fish. */
class SeatPieces extends Group {
  private readonly penguin: Mesh;
  private readonly cap: Mesh;
  private readonly scarf: Mesh;
  private readonly fish: Mesh[];

  constructor(
    colour: string,
    private readonly centre: Vector3,
    fishMaterial: Material,
  ) {
    super();
    const plastic = newPlastic();
    const fish = fishGeometry(colour);
    this.cap = new Mesh(capGeometry(), plastic);
    this.scarf = new Mesh(scarfGeometry(colour), plastic);
    this.penguin = new Mesh(penguinGeometry(colour), plastic).add(this.cap, this.scarf);
    this.fish = range(FISH_EACH).map(() => new Mesh(fish, fishMaterial));
    this.add(this.penguin, ...this.fish);
    for (const mesh of [this.penguin, this.cap, ...this.fish]) mesh.castShadow = true;
  }

  posePenguin(penguin: Penguin | undefined) {
    this.penguin.visible = penguin !== undefined;
    this.centre.set(0, FAR_AWAY_MM, 0);
    if (!penguin) return;
    this.penguin.position.set(...penguin.at);
    this.penguin.quaternion.set(...penguin.turn);
    this.penguin.rotateY(-penguin.heading * DEGREE);
    this.cap.visible = penguin.isCatcher;
    this.scarf.visible = !penguin.isCatcher;
    this.centre.set(...penguin.at).y += CENTRE_MM;
  }

  poseFish(all: Fish[]) {
    for (const [index, mesh] of this.fish.entries()) {
      const fish = all[index];
      mesh.visible = fish !== undefined;
      if (!fish) continue;
      mesh.position.set(...fish.at);
      mesh.rotation.y = -fish.heading * DEGREE;
      mesh.scale.setScalar(fish.size);
    }
  }
}

export class Pieces extends Group {
  /** The middle of each penguin, for whatever must not hide it. */
  readonly centres: Vector3[] = [];
  private readonly seats: SeatPieces[];
  private readonly ink = new MeshBasicMaterial();
  private readonly dotInk = new MeshBasicMaterial();
  private readonly ring = new Mesh(new RingGeometry(19, 22.5, 40).rotateX(-Math.PI / 2), this.ink);
  private readonly dots = new InstancedMesh(new SphereGeometry(1.8, 6, 4), this.dotInk, MOST_DOTS);
  private readonly glow = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ color: "#ffe14d", transparent: true, opacity: 0.5, depthWrite: false }),
  );

  constructor(
    private readonly plan: IceCoolPlan,
    private readonly colours: string[],
  ) {
    super();
    const fishMaterial = seeThroughBefore(this.centres, newPlastic(), FISH_TRANSPARENCY);
    this.seats = colours.map((colour, seat) => {
      this.centres[seat] = new Vector3();
      return new SeatPieces(colour, this.centres[seat], fishMaterial);
    });
    this.dots.frustumCulled = false;
    this.glow.renderOrder = -1;
    this.add(...this.seats, this.ring, this.dots, this.glow);
  }

  pose(snapshot: Snapshot) {
    for (const [seat, ofSeat] of this.seats.entries()) {
      ofSeat.posePenguin(snapshot.penguins.find((penguin) => penguin.seat === seat));
      ofSeat.poseFish(snapshot.fish.filter((fish) => fish.seat === seat));
    }
    this.mark(snapshot);
    this.light(snapshot.litRoom);
  }

  private mark({ penguins, active, dots, dotsOf }: Snapshot) {
    const at = penguins.find(({ seat }) => seat === active)?.at;
    this.ink.color.set(this.colours[active ?? 0] ?? "white");
    this.dotInk.color.set(this.colours[dotsOf] ?? "white");
    this.ring.visible = at !== undefined;
    if (at) this.ring.position.set(at[0], 2 * MARK_HEIGHT_MM, at[2]);
    const matrix = new Matrix4();
    this.dots.count = Math.min(dots.length, MOST_DOTS);
    for (const [index, [x, y, z]] of dots.slice(0, MOST_DOTS).entries()) {
      this.dots.setMatrixAt(index, matrix.makeTranslation(x, y + 2 * MARK_HEIGHT_MM, z));
    }
    this.dots.instanceMatrix.needsUpdate = true;
  }

  private light(index = -1) {
    const room = this.plan.rooms[index];
    this.glow.visible = room !== undefined;
    if (!room) return;
    this.glow.position.set(...above(centreOf(room), MARK_HEIGHT_MM));
    this.glow.scale.set(room.x1 - room.x0, 1, room.y1 - room.y0);
  }
}
