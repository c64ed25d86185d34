// Each problem and error in a bookkeeper's words: what is the matter, and what to do next.

const COMPARE = "Compare the rows with the page, and correct, add or remove one.";
const WHOLE = "Get the whole statement from the bank, or add the missing rows.";
const CHECK_DATE = "Check the date on the page, and correct it.";
const CHECK_VALUE = "Check it on the page, and correct it.";
const CHECK_LIST = "Compare the list with the page.";
const ORDER = "Choose the order of day and month, and read it again.";
const CLEARER = "Check that page yourself, or use a clearer copy.";
const SPLIT = "Split it into smaller files.";
const AGAIN = "Try again in a moment.";
const OPERATOR = "Try again. If it happens again, tell whoever runs this service.";
const OPTIONS = "Check the options, and try again.";
const NOTHING = "Nothing needs doing.";

const WORDING = {
  // A statement's problems.
  balance_mismatch: ["A balance does not follow from the rows before it.", COMPARE],
  closing_mismatch: ["The rows do not lead to the closing balance.", COMPARE],
  total_mismatch: ["The rows do not add up to a printed total.", COMPARE],
  daily_balance_mismatch: ["A day's balance does not agree with the rows.", COMPARE],
  reading_doubtful: ["The figures do not add up, and may have been misread.", COMPARE],
  total_unexplained: ["The balances agree, but a printed total matches no rows.", "Check on the page what that total is of."],
  balances_conflict: ["Two different opening or closing balances are printed.", "Check which one is right, and correct it."],
  line_unread: ["A line with an amount was left out.", "Take it as a row if it is a transaction."],
  table_left_out: ["A table with other columns was left out.", "Take its lines as rows if they are transactions."],
  text_hidden: ["An amount among the rows is covered or invisible.", "Ask for a clean copy, or type the amount in."],
  rows_doubtful: ["Some rows cancel each other, and may be no transactions.", "Check them, and remove those that are none."],
  rows_repeated: ["The same rows are there twice.", "Remove the copies."],
  not_anchored: ["Without an opening and a closing balance, rows could be missing.", "Type in the balances with which the whole statement opens and closes."],
  page_missing: ["A page seems to be missing.", WHOLE],
  page_unread: ["A part of a page could not be read.", CLEARER],
  statement_missing: ["A statement is missing between two in this file.", "Get that statement from the bank."],
  account_unnamed: ["Some rows may belong to another account.", "Check on the page whose rows they are."],
  direction_unproven: ["It is not certain what is money in and what is money out.", "Check the rows, and flip those that are wrong."],
  date_order_ambiguous: ["Day and month could be either way round.", ORDER],
  date_order_contradicted: ["The dates are not in the order that you chose.", ORDER],
  year_guessed: ["Nothing printed settles the year.", "Check the rows' year, and give another if it is wrong."],
  date_outside_period: ["A row is dated outside the statement's period.", CHECK_DATE],
  date_missing: ["A date, or its year, is missing.", "Type the date in, or give the year."],
  date_assumed: ["A row has no date of its own, and took the one above.", CHECK_DATE],
  date_out_of_order: ["A date is out of order, and may have been misread.", CHECK_DATE],
  amount_negative: ["An amount has a minus.", "Take the minus away, and flip the row if need be."],
  hint_unproven: ["The reading rests on what you gave, which the figures cannot prove.", "Check it on the page."],
  unchecked: ["Your corrections have not been checked yet.", "Open the file to have them checked."],

  // Notes, which say nothing against a result.
  hint_unmatched: ["Something that you gave matches nothing in this file.", "Check its spelling."],
  hint_contradicted: ["Something that you gave was not used: the statement says otherwise.", "Check it on the page."],
  model_unavailable: ["The model could not be asked.", "Read it again later."],
  model_too_weak: ["The model is too small to be trusted with this layout.", NOTHING],
  attachment_unread: ["An attachment was left out.", "If you need it, save it and add it by itself."],

  // The problems of a result for a schema.
  missing_value: ["A required value was not found.", "Type it in."],
  low_confidence: ["A value is doubtful.", CHECK_VALUE],
  schema_violation: ["A value breaks a rule of the schema.", CHECK_VALUE],
  ignored_keyword: ["A part of the schema was not followed.", "Check the schema's spelling."],
  depth_limit: ["The schema goes deeper than was read.", "Use a flatter schema."],
  conflicting_values: ["The document gives different values for one field.", CHECK_VALUE],
  partial_value: ["A text may be incomplete.", CHECK_VALUE],
  skipped_lines: ["Some lines gave no item.", CHECK_LIST],
  unread_cells: ["Some cells of a table could not be read.", CHECK_LIST],
  selected_rows: ["The model chose among the rows, and nothing checks its choice.", CHECK_LIST],
  sum_mismatch: ["Numbers that should add up do not.", "Check them on the page, and correct them."],
  sum_unchecked: ["A sum could not be checked, since a number is missing.", "Type it in."],
  orphaned_items: ["Some items were left out, since nothing says where they belong.", CHECK_LIST],
  ambiguous_date: ["Day and month could be either way round.", ORDER],
  ambiguous_currency: ["Several currencies share this sign.", CHECK_VALUE],
  ambiguous_number: ["A point or comma could mark decimals or thousands.", CHECK_VALUE],
  assumed_form: ["The form of a date or time was guessed.", CHECK_VALUE],
  assumed_year: ["A date has no year, and took the nearest.", CHECK_DATE],
  missing_year: ["A date has no year.", "Type the date in."],
  unread_page: ["A part of a page could not be read.", CLEARER],

  // Errors.
  password_required: ["This file is locked.", "Enter its password."],
  wrong_password: ["That password does not open it.", "Enter its password again."],
  not_a_statement: ["This does not look like a bank statement.", "If it is one, open it and name its columns. Otherwise remove it, or give a schema under Options."],
  empty_document: ["There is nothing in this file.", "Download it from the bank again."],
  unreadable_document: ["This file is damaged, or cannot be opened.", "Download it from the bank again."],
  unsupported_file_type: ["This type of file cannot be read.", "Remove it, or save it as a PDF."],
  ocr_unavailable: ["This is a scan, and the service cannot read scans.", "Use the bank's own PDF or export."],
  upload_too_large: ["This file is too large.", SPLIT],
  too_many_pages: ["This file has too many pages.", SPLIT],
  document_too_large: ["There is too much in this file.", SPLIT],
  prompt_too_long: ["This is too long for the model.", "Use a shorter file or schema."],
  reading_timeout: ["Reading this file took too long.", SPLIT],
  reading_crashed: ["This file could not be read.", "Print it to a new PDF, and add that."],
  unfinished_output: ["The model did not finish its answer.", "Use a simpler schema, or a larger model."],
  export_refused: ["This result cannot be saved in that format.", "Correct it first, or choose another format."],
  bad_result: ["A corrected value is not valid.", "Undo the last correction."],
  bad_schema: ["The schema is not valid.", "Correct it under Options."],
  bad_request: ["The service did not accept the options.", OPTIONS],
  unsupported_parameter: ["The service does not offer one of the options.", OPTIONS],
  unknown_model: ["The service has no such model.", OPTIONS],
  unauthorized: ["The key was not accepted.", "Enter another key."],
  forbidden_origin: ["The service does not answer at this address.", "Ask whoever runs it for the right address."],
  upload_timeout: ["Sending the file took too long.", "Check your connection, and try again."],
  unreachable: ["The service did not answer.", "Check your connection, and try again."],
  queue_full: ["The service is busy.", AGAIN],
  queue_timeout: ["The service is busy.", AGAIN],
  replica_full: ["The service is busy.", AGAIN],
  no_replica: ["The model is not ready.", AGAIN],
  shutting_down: ["The service is restarting.", AGAIN],
  disk_full: ["The server's disk is full.", "Tell whoever runs this service."],
  replica_crashed: ["The model stopped while reading this file.", OPERATOR],
  service_crashed: ["The service stopped while reading this file.", OPERATOR],
  internal_error: ["Something went wrong in the service.", OPERATOR],
};

// These codes say how the request went, and nothing against the result.
const NOTES = ["model_unavailable", "model_too_weak", "hint_unmatched", "hint_contradicted", "attachment_unread", "corrected"];

/** A message without what it tells a program to do, since the page has a button for that. */
export const plain = (message) => message.replace(/(?:[;:]|(?<=\.)) (?:see|send|set|give) `?(?:left_out|date_order)`?[^.]*\./i, ".").replace(/\.\.$/, ".");

export const isNote = ({ code }) => NOTES.includes(code);

/** `{reason, next}` for a problem or an error. One with an unknown code keeps the service's own message. */
export function wording({ code, message }) {
  const [reason, next] = Object.hasOwn(WORDING, code) ? WORDING[code] : [message, "Open the file, and check it."];
  return { reason, next };
}
