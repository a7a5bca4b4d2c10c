# Writes the event log. All strings in the format are tab-separated fields of UTF-8.

escape_field <- function(text) {
  text <- enc2utf8(text)
  if (!grepl("[\\\\\t\n\r]", text, useBytes = TRUE)) {
    return(text)
  }
  escapes <- c("\\" = "\\\\", "\t" = "\\t", "\n" = "\\n", "\r" = "\\r")
  for (special in names(escapes)) {
    text <- gsub(special, escapes[[special]], text, fixed = TRUE, useBytes = TRUE)
  }
  text
}

# Never dispatches on the class, since a method would be the user's code.
length_field <- function(value) {
  if (is.atomic(value) || is.list(value)) sprintf("%.0f", length(unclass(value))) else ""
}

# Returns the functions `write` and `close`. Each line is appended and flushed by itself, so that
# forked workers can share the file and a crash loses nothing.
open_log <- function(file, recorder) {
  stopifnot(is.character(file), length(file) == 1L, nzchar(file))
  header <- c(
    "#r-events\t1",
    paste0("#recorder\t", recorder),
    paste0("#r\t", R.version.string),
    "time\tpid\tevent\tname\ttype\tlength\tobject\tenv\tnote"
  )
  writeBin(charToRaw(paste0(header, "\n", collapse = "")), file)
  connection <- file(file, "ab")
  start <- unclass(Sys.time())

  write <- function(event, name = "", type = "", length = "", object = "", env = "", note = "") {
    line <- sprintf(
      "%.0f\t%d\t%s\t%s\t%s\t%s\t%s\t%s\t%s",
      max(0, unclass(Sys.time()) - start) * 1e6, Sys.getpid(),
      event, escape_field(name), type, length, object, env, note
    )
    writeLines(line, connection, useBytes = TRUE)
    flush(connection)
  }
  list(write = write, close = function() close(connection))
}

# The spans that are open in this process. A span has a `mark`, by which its recorder can tell that
# it was abandoned: R reports no exit for a call that is left by a jump.
span_stack <- function(log) {
  spans <- list()
  pid <- Sys.getpid()

  # A forked worker inherits its parent's open spans, but has not entered them.
  depth <- function() {
    if (pid != Sys.getpid()) {
      pid <<- Sys.getpid()
      spans <<- list()
    }
    length(spans)
  }
  leave <- function(...) {
    span <- spans[[length(spans)]]
    spans[[length(spans)]] <<- NULL
    log$write(paste0(span$kind, "_exit"), span$name, ...)
  }
  enter <- function(kind, name, mark, ...) {
    position <- depth() + 1L
    spans[[position]] <<- list(kind = kind, name = name, mark = mark)
    log$write(paste0(kind, "_entry"), name, ...)
  }
  unwind_while <- function(is_abandoned) {
    while (depth() > 0L && is_abandoned(spans[[length(spans)]])) {
      leave(note = "unwound")
    }
  }
  has <- function(matches) {
    depth() > 0L && !is.na(Position(matches, spans, right = TRUE))
  }
  list(enter = enter, leave = leave, unwind_while = unwind_while, has = has)
}

# Writes a `gc` event after each collection, until the returned function is called.
watch_collections <- function(log) {
  is_active <- TRUE
  on_collected <- function(sentinel) {
    if (is_active) {
      log$write("gc")
      reg.finalizer(new.env(parent = emptyenv()), on_collected)
    }
  }
  reg.finalizer(new.env(parent = emptyenv()), on_collected)
  function() is_active <<- FALSE
}
