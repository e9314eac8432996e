// Lets a thread that runs many games hear of fuel as it burns, in the middle of a hook too, and so share itself out.

/** A running plugin is interrupted each time that it has burnt this much. */
export const PORTION = 200_000;

/** It may run other games before it returns, and must not throw. `plugin` is empty for the host's own work. */
export type FuelListener = (fuel: number, plugin: string) => void;

/** Nothing that a listener does changes a game. */
export const gauge: { listener?: FuelListener } = {};
