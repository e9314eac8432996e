interface ImportMeta {
  /** True in the page that `minosmith export` writes. The build fills it in, and drops the branch that is not taken. */
  readonly exported?: boolean;
}
