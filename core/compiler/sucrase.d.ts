// sucrase exports no parser, which is why it is pinned exactly. Only its CommonJS files load in Node.
declare module 'sucrase/dist/index.js' {
  export * from 'sucrase';
}
declare module 'sucrase/dist/parser/index.js' {
  export * from 'sucrase/dist/types/parser/index.js';
}
declare module 'sucrase/dist/parser/tokenizer/index.js' {
  export * from 'sucrase/dist/types/parser/tokenizer/index.js';
}
declare module 'sucrase/dist/parser/tokenizer/types.js' {
  export * from 'sucrase/dist/types/parser/tokenizer/types.js';
}
