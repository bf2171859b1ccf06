/** The name in the bundle of each style sheet that is loaded late, by its source's path. The build fills it in. */
declare const STYLESHEETS: Record<string, string>;
