// The plugin API as the editor knows it. The build reads it out of core/plugin-api.ts.

/** What can follow a value of some type. */
export interface Shape {
  members?: Record<string, Member>;
  /** Of a list. */
  item?: Shape;
  /** The strings that it may be. */
  choices?: string[];
}

/** For a method, the shape is that of its result. */
export interface Member extends Shape {
  type: string;
  doc?: string;
  /** A method's parameters. */
  takes?: Shape[];
}

export interface Api {
  /** The argument of `definePlugin`, without the hooks. */
  plugin: Shape;
  events: Shape;
  game: Shape;
}

/** The file studio.json. */
export interface Kit {
  api: Api;
  /** By name, the plugins that `minosmith new` writes. */
  templates: Record<string, string>;
}
