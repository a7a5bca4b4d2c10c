# Records the probes of R-dyntrace, by way of instrumentr.
#
# instrumentr splices a callback's arguments into its call unquoted, so using one would run the
# traced code again. Callbacks read them with substitute(), and pass them on boxed in a list.

address_of <- function(value) {
  if (is.null(value)) "" else injectr::sexp_address(value)
}

address_in <- function(box) {
  if (is.symbol(box[[1L]])) "" else address_of(box[[1L]])
}

label_in <- function(box) {
  if (is.call(box[[1L]])) {
    box <- as.list(box[[1L]])[1L]
  } else if (!is.symbol(box[[1L]])) {
    return(typeof(box[[1L]]))
  }
  if (is.symbol(box[[1L]])) {
    return(as.character(box[[1L]]))
  }
  callee <- box[[1L]]
  is_qualified <- is.call(callee) && is.symbol(callee[[1L]]) &&
    as.character(callee[[1L]]) %in% c("::", ":::", "$")
  if (is_qualified) deparse(callee)[1L] else "<Anonymous>"
}

# What callbacks do. A `level` is the number of the innermost traced frame when the callback runs:
# spans from deeper frames than that were left by a jump, for which no exit fires.
interpreter_writer <- function(log, spans) {
  settle <- function(level) spans$unwind_while(function(span) span$mark > level)
  with_value <- function(write, box, ...) {
    size <- if (is.symbol(box[[1L]])) "" else length_field(box[[1L]])
    write(..., type = typeof(box[[1L]]), length = size, object = address_in(box))
  }

  list(
    enter = function(level, kind, box, rho) {
      settle(level - (kind == "closure_call"))
      spans$enter(kind, label_in(box), level, env = address_of(rho))
    },
    leave = function(level, kind, box, result) {
      name <- label_in(box)
      is_this_call <- function(span) span$mark == level && span$kind == kind && span$name == name
      settle(level)
      if (spans$has(is_this_call)) {
        spans$unwind_while(Negate(is_this_call))
        with_value(spans$leave, result)
      }
    },
    point = function(level, event, ...) {
      settle(level)
      log$write(event, ...)
    },
    value = function(level, event, box, ...) {
      settle(level)
      with_value(log$write, box, event, ...)
    }
  )
}

call_callbacks <- function(writer, kind) {
  callbacks <- list(
    function(context, application, call, op, args, rho) {
      writer$enter(sys.nframe() - 1L, kind, list(substitute(call)), rho)
    },
    function(context, application, call, op, args, rho, result) {
      writer$leave(sys.nframe() - 1L, kind, list(substitute(call)), list(substitute(result)))
    }
  )
  `names<-`(callbacks, paste0(kind, c("_entry", "_exit")))
}

eval_callbacks <- function(writer) {
  list(
    eval_entry = function(context, application, expr, rho) {
      writer$enter(sys.nframe() - 1L, "eval", list(substitute(expr)), rho)
    },
    eval_exit = function(context, application, expr, rho, result) {
      writer$leave(sys.nframe() - 1L, "eval", list(substitute(expr)), list(substitute(result)))
    }
  )
}

variable_callback <- function(event, writer) {
  function(context, application, name, value, rho) {
    writer$value(
      sys.nframe() - 1L, event, list(substitute(value)),
      name = as.character(substitute(name)), env = address_of(rho)
    )
  }
}

source_note <- function(box) {
  if (is.symbol(box[[1L]])) "" else paste0("from=", address_in(box))
}

copy_callback <- function(event, writer) {
  function(context, application, input, output) {
    note <- source_note(list(substitute(input)))
    writer$value(sys.nframe() - 1L, event, list(substitute(output)), note = note)
  }
}

# For each name that `events` may hold, its callbacks by the name of their probe.
interpreter_callbacks <- function(writer) {
  each <- function(make, ...) sapply(c(...), make, writer = writer, simplify = FALSE)
  on_removal <- function(context, application, name, rho) {
    name <- as.character(substitute(name))
    writer$point(sys.nframe() - 1L, "variable_removal", name, env = address_of(rho))
  }
  on_duplicate <- function(context, application, input, output, deep) {
    note <- paste0(source_note(list(substitute(input))), " deep=", as.integer(deep))
    writer$value(sys.nframe() - 1L, "object_duplicate", list(substitute(output)), note = note)
  }
  # The new object is not filled in yet, so only its type can be read.
  on_allocation <- function(context, application, object) {
    writer$point(sys.nframe() - 1L, "gc_allocation", type = typeof(substitute(object)))
  }

  list(
    closure = call_callbacks(writer, "closure_call"),
    builtin = call_callbacks(writer, "builtin_call"),
    special = call_callbacks(writer, "special_call"),
    eval = eval_callbacks(writer),
    variable = c(
      each(variable_callback, "variable_definition", "variable_assignment"),
      variable_removal = on_removal
    ),
    lookup = each(variable_callback, "variable_lookup"),
    copy = c(each(copy_callback, "vector_copy", "matrix_copy"), object_duplicate = on_duplicate),
    coerce = each(copy_callback, "object_coerce"),
    allocation = list(gc_allocation = on_allocation)
  )
}

record_interpreter <- function(code, file,
                               events = c("closure", "builtin", "special", "variable", "copy"),
                               envir = parent.frame()) {
  # Otherwise most of the log would be R's bytecode compiler at work. R-dyntrace's probes also fail
  # on the unboxed variables of compiled loops.
  jit_level <- compiler::enableJIT(0L)
  on.exit(compiler::enableJIT(jit_level))

  if (!requireNamespace("instrumentr", quietly = TRUE)) {
    stop("this needs R-dyntrace with the instrumentr package; on ordinary R, use record_calls()")
  }
  code <- substitute(code)
  force(envir)
  events <- match.arg(events, names(interpreter_callbacks(NULL)), several.ok = TRUE)

  log <- open_log(file, "instrumentr")
  spans <- span_stack(log)
  on.exit({
    spans$unwind_while(function(span) TRUE)
    log$close()
  }, add = TRUE, after = FALSE)

  # Callbacks are called from the frame that made the context. A variable named `...` is spliced
  # into that call too, so the frame needs a `...` that expands to exactly one argument.
  context <- (function(...) instrumentr::create_context())("...")
  callbacks <- do.call(c, unname(interpreter_callbacks(interpreter_writer(log, spans))[events]))
  for (probe in names(callbacks)) {
    getExportedValue("instrumentr", paste0("set_", probe, "_callback"))(context, callbacks[[probe]])
  }

  result <- instrumentr::trace_code(context, code, envir, quote = FALSE)
  if (instrumentr::is_error(result)) {
    message <- instrumentr::get_message(instrumentr::get_error(result))
    hint <- " (R-dyntrace cannot trace compiled loops: start R with R_ENABLE_JIT=0)"
    stop(message, if (identical(message, "bad binding access")) hint, call. = FALSE)
  }
  invisible(instrumentr::get_value(result))
}
