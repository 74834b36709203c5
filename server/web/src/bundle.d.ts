// What bundle.mjs provides.

/** False in the players' bundle, which then leaves out whatever it guards. */
declare const FOR_OPERATORS: boolean;

declare module "*.css" {}
