/** The folders of two builds. Each has its own `dist/` and `plugins/`, and its commands run with it as their folder. */
export interface Builds {
  /** The commit that is compared with, as the user named it. */
  readonly commit: string;
  readonly before: string;
  readonly now: string;
}
