import { t } from "../../locales/text.js";

/** @type {Record<string, string | undefined>} What to know before playing, by the `first_attempt` of a `deal_info`. */
export const FIRST_ATTEMPT = {
  ahead: t("One ranked try, in either draw."),
  under_way: t("Finish your first try before you start another."),
};
