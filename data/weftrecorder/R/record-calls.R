# Records the calls of chosen functions on any R, by way of trace().

closures_in <- function(where) {
  Filter(function(name) {
    !bindingIsActive(name, where) && typeof(get(name, envir = where)) == "closure"
  }, ls(where))
}

call_tracers <- function(spans) {
  no_value <- new.env()
  # Off while trace() and untrace() run, since they may call the functions themselves.
  is_on <- FALSE

  # A function that calls on.exit() without add = TRUE loses its exit tracer.
  settle <- function() {
    frames <- sys.frames()
    spans$unwind_while(function(span) {
      is.na(Position(function(frame) identical(frame, span$mark), frames, right = TRUE))
    })
  }
  enter <- function(name, frame) {
    if (is_on) {
      settle()
      spans$enter("closure_call", name, frame)
    }
  }
  leave <- function(frame, value) {
    force(value)
    is_this_call <- function(span) identical(span$mark, frame)
    if (!spans$has(is_this_call)) {
      return()
    }
    spans$unwind_while(Negate(is_this_call))
    if (identical(value, no_value)) {
      spans$leave(note = "unwound")
    } else {
      spans$leave(type = typeof(value), length = length_field(value))
    }
  }

  list(
    switch = function(on) is_on <<- on,
    entry = function(name) bquote(.(enter)(.(name), base::environment())),
    exit = bquote(.(leave)(base::environment(), base::returnValue(.(no_value))))
  )
}

record_calls <- function(code, file, functions = closures_in(where), where = globalenv()) {
  stopifnot(is.environment(where), is.character(functions))
  for (name in functions) {
    if (typeof(get(name, envir = where, mode = "function")) != "closure") {
      stop("'", name, "' is a primitive, whose calls only record_interpreter() can see")
    }
  }

  log <- open_log(file, "trace")
  spans <- span_stack(log)
  tracers <- call_tracers(spans)
  stop_watching <- watch_collections(log)
  traced <- character()

  on.exit({
    tracers$switch(FALSE)
    stop_watching()
    spans$unwind_while(function(span) TRUE)
    log$close()
    for (name in traced) suppressMessages(untrace(name, where = where))
  })

  for (name in unique(functions)) {
    suppressMessages(
      trace(name, tracers$entry(name), tracers$exit, print = FALSE, where = where)
    )
    traced <- c(traced, name)
  }

  tracers$switch(TRUE)
  invisible(code)
}
