;; `_holdem.scan`, which makes the values of a message far faster than the json module and Python could.
;; `_holdem.pyi` explains its templates.
(module
  (import "env" "memory" (memory 0))
  (import "env" "Py_DecRef" (func $Py_DecRef (param i32)))
  (import "env" "Py_NewRef" (func $Py_NewRef (param i32) (result i32)))
  (import "env" "Py_GetConstant" (func $Py_GetConstant (param i32) (result i32)))
  (import "env" "PyBytes_AsString" (func $PyBytes_AsString (param i32) (result i32)))
  (import "env" "PyFloat_FromDouble" (func $PyFloat_FromDouble (param f64) (result i32)))
  (import "env" "PyLong_FromLongLong" (func $PyLong_FromLongLong (param i64) (result i32)))
  (import "env" "PyOS_string_to_double" (func $PyOS_string_to_double (param i32 i32 i32) (result f64)))
  (import "env" "PyTuple_New" (func $PyTuple_New (param i32) (result i32)))
  (import "env" "PyType_GenericAlloc" (func $PyType_GenericAlloc (param i32 i32) (result i32)))
  (import "env" "PyUnicode_AsUTF8AndSize" (func $PyUnicode_AsUTF8AndSize (param i32 i32) (result i32)))
  (import "env" "PyUnicode_FromStringAndSize" (func $PyUnicode_FromStringAndSize (param i32 i32) (result i32)))

  ;; This file has addresses 16384 to 32767.
  (global $ranks i32 (i32.const 16384))
  (data (i32.const 16384) "23456789TJQKA")
  (global $suits i32 (i32.const 16400))
  (data (i32.const 16400) "cdhs")
  (global $move_letters i32 (i32.const 16408))
  (data (i32.const 16408) "rfxc")
  (global $line_len i32 (i32.const 16416))
  (global $float_end i32 (i32.const 16420))
  ;; The address of the top of the stack, which holds the objects that are not yet in a tuple.
  (global $top i32 (i32.const 16424))
  (global $stack i32 (i32.const 16432))
  ;; No byte gives more than one object. A raising war is left to Python, which reads it only if asked to.
  (global $MAX_LINE i32 (i32.const 2048))

  ;; Places in `parts`
  (global $ROW i32 (i32.const 0))
  (global $DECK i32 (i32.const 1))
  (global $STREETS i32 (i32.const 2))
  (global $MOVE i32 (i32.const 3))
  (global $ACTION i32 (i32.const 4))
  ;; "raise", and then the three other actions
  (global $KINDS i32 (i32.const 5))

  (func (export "holdem_scan") (param i32) (param $arguments i32) (param i32) (result i32)
    (local $at i32) (local $template i32) (local $parts i32) (local $code i32)
    (local $row_template i32) (local $rows i32) (local $row i32)
    (local.set $at (call $PyUnicode_AsUTF8AndSize (i32.load (local.get $arguments)) (global.get $line_len)))
    (if (i32.eqz (local.get $at)) (then (return (i32.const 0))))
    (local.set $template (call $PyBytes_AsString (i32.load offset=4 (local.get $arguments))))
    (local.set $parts (i32.load offset=8 (local.get $arguments)))
    (i32.store (global.get $top) (global.get $stack))
    (block $differs
      (br_if $differs (i32.gt_u (i32.load (global.get $line_len)) (global.get $MAX_LINE)))
      (loop $next
        (local.set $code (i32.load8_u (local.get $template)))
        (local.set $template (i32.add (local.get $template) (i32.const 1)))
        (if (i32.eqz (local.get $code)) (then (return (call $tuple_from (global.get $stack) (i32.const 0)))))
        (if (i32.eq (local.get $code) (i32.load8_u (local.get $at)))
          (then (local.set $at (i32.add (local.get $at) (i32.const 1))) (br $next)))
        (block $is_read
          (if (i32.eq (local.get $code) (i32.const 35 (;#;)))
            (then (local.set $at (call $scalar (local.get $at))) (br $is_read)))
          (if (i32.eq (local.get $code) (i32.const 37 (;%;)))
            (then (local.set $at (call $float (local.get $at))) (br $is_read)))
          (if (i32.eq (local.get $code) (i32.const 36 (;$;)))
            (then (local.set $at (call $text (local.get $at))) (br $is_read)))
          (if (i32.eq (local.get $code) (i32.const 64 (;@;)))
            (then (local.set $at (call $cards (local.get $at) (local.get $parts))) (br $is_read)))
          (if (i32.eq (local.get $code) (i32.const 126 (;~;)))
            (then (local.set $at (call $moves (local.get $at) (local.get $parts))) (br $is_read)))
          (if (i32.eq (local.get $code) (i32.const 60 (;<;)))
            (then
              (local.set $row_template (local.get $template))
              (local.set $rows (i32.load (global.get $top))))
            (else
              (br_if $differs (i32.ne (local.get $code) (i32.const 62 (;>;))))
              (call $push (call $tuple_from (local.get $row) (call $item (local.get $parts) (global.get $ROW))))
              (if (i32.ne (i32.load8_u (local.get $at)) (i32.const 44 (;,;)))
                (then (call $push (call $tuple_from (local.get $rows) (i32.const 0))) (br $is_read)))
              (local.set $at (i32.add (local.get $at) (i32.const 1)))
              (local.set $template (local.get $row_template))))
          ;; A row starts with its number.
          (local.set $row (i32.load (global.get $top)))
          (call $push (call $PyLong_FromLongLong (i64.extend_i32_u
            (i32.add (i32.shr_u (i32.sub (local.get $row) (local.get $rows)) (i32.const 2)) (i32.const 1))))))
        (br_if $next (local.get $at))))
    (call $Py_DecRef (call $tuple_from (global.get $stack) (i32.const 0)))
    ;; None
    (call $Py_GetConstant (i32.const 0)))

  ;; Each reader pushes one object and returns where it ended, or else returns 0.

  (func $scalar (param $at i32) (result i32)
    (local $word i32)
    (local.set $word (i32.load (local.get $at)))
    (if (i32.eq (local.get $word) (i32.const 0x6c6c756e (;null;)))
      (then (call $push (call $Py_GetConstant (i32.const 0))) (return (i32.add (local.get $at) (i32.const 4)))))
    (if (i32.eq (local.get $word) (i32.const 0x736c6166 (;fals;)))
      (then (call $push (call $Py_GetConstant (i32.const 1))) (return (i32.add (local.get $at) (i32.const 5)))))
    (if (i32.eq (local.get $word) (i32.const 0x65757274 (;true;)))
      (then (call $push (call $Py_GetConstant (i32.const 2))) (return (i32.add (local.get $at) (i32.const 4)))))
    (call $integer (local.get $at)))

  (func $integer (param $at i32) (result i32)
    (local $is_negative i32) (local $start i32) (local $digit i32) (local $number i64)
    (local.set $is_negative (i32.eq (i32.load8_u (local.get $at)) (i32.const 45 (;-;))))
    (local.set $start (local.tee $at (i32.add (local.get $at) (local.get $is_negative))))
    (loop $next
      (local.set $digit (i32.sub (i32.load8_u (local.get $at)) (i32.const 48 (;0;))))
      (if (i32.lt_u (local.get $digit) (i32.const 10))
        (then
          (local.set $number (i64.add (i64.mul (local.get $number) (i64.const 10)) (i64.extend_i32_u (local.get $digit))))
          (local.set $at (i32.add (local.get $at) (i32.const 1)))
          (br $next))))
    ;; From 1 to 18 digits
    (if (i32.ge_u (i32.sub (i32.sub (local.get $at) (local.get $start)) (i32.const 1)) (i32.const 18))
      (then (return (i32.const 0))))
    (call $push (call $PyLong_FromLongLong
      (select (i64.sub (i64.const 0) (local.get $number)) (local.get $number) (local.get $is_negative))))
    (local.get $at))

  (func $float (param $at i32) (result i32)
    (if (i32.ge_u (i32.sub (i32.load8_u (local.get $at)) (i32.const 48 (;0;))) (i32.const 10))
      (then (return (i32.const 0))))
    (call $push (call $PyFloat_FromDouble (call $PyOS_string_to_double (local.get $at) (global.get $float_end) (i32.const 0))))
    (i32.load (global.get $float_end)))

  (func $text (param $at i32) (result i32)
    (local $end i32) (local $byte i32)
    (if (i32.ne (i32.load8_u (local.get $at)) (i32.const 34 (;quote;))) (then (return (i32.const 0))))
    (local.set $end (local.get $at))
    (loop $next
      (local.set $byte (i32.load8_u (local.tee $end (i32.add (local.get $end) (i32.const 1)))))
      (if (i32.or (i32.eqz (local.get $byte)) (i32.eq (local.get $byte) (i32.const 92 (;backslash;))))
        (then (return (i32.const 0))))
      (br_if $next (i32.ne (local.get $byte) (i32.const 34 (;quote;)))))
    (local.set $at (i32.add (local.get $at) (i32.const 1)))
    (call $push (call $PyUnicode_FromStringAndSize (local.get $at) (i32.sub (local.get $end) (local.get $at))))
    (i32.add (local.get $end) (i32.const 1)))

  (func $cards (param $at i32) (param $parts i32) (result i32)
    (local $first i32) (local $rank i32) (local $suit i32)
    (if (i32.ne (i32.load8_u (local.get $at)) (i32.const 91 (;[;))) (then (return (call $scalar (local.get $at)))))
    (local.set $first (i32.load (global.get $top)))
    ;; Each turn starts on the bracket or comma before a card.
    (if (i32.eq (i32.load8_u offset=1 (local.get $at)) (i32.const 93 (;];)))
      (then (local.set $at (i32.add (local.get $at) (i32.const 1))))
      (else
        (loop $next
          (local.set $rank (call $place (i32.load8_u offset=2 (local.get $at)) (global.get $ranks)))
          (local.set $suit (call $place (i32.load8_u offset=3 (local.get $at)) (global.get $suits)))
          (if (i32.lt_s (i32.or (local.get $rank) (local.get $suit)) (i32.const 0)) (then (return (i32.const 0))))
          (call $push_item (call $item (local.get $parts) (global.get $DECK))
            (i32.add (i32.shl (local.get $rank) (i32.const 2)) (local.get $suit)))
          (br_if $next (i32.eq (i32.load8_u (local.tee $at (i32.add (local.get $at) (i32.const 5)))) (i32.const 44 (;,;)))))))
    (call $push (call $tuple_from (local.get $first) (i32.const 0)))
    (select (i32.add (local.get $at) (i32.const 1)) (i32.const 0) (i32.eq (i32.load8_u (local.get $at)) (i32.const 93 (;];)))))

  (func $moves (param $at i32) (param $parts i32) (result i32)
    (local $first i32) (local $move i32) (local $street i32) (local $kind i32) (local $gap i32)
    (if (i32.ne (i32.load8_u (local.get $at)) (i32.const 34 (;quote;))) (then (return (i32.const 0))))
    (local.set $first (i32.load (global.get $top)))
    ;; Each turn starts on the quote, space or slash before a move.
    (if (i32.eq (i32.load8_u offset=1 (local.get $at)) (i32.const 34 (;quote;)))
      (then (local.set $at (i32.add (local.get $at) (i32.const 1))))
      (else
        (loop $next
          (local.set $move (i32.load (global.get $top)))
          (call $push_item (call $item (local.get $parts) (global.get $STREETS)) (local.get $street))
          (if (i32.eqz (local.tee $at (call $integer (i32.add (local.get $at) (i32.const 1))))) (then (return (i32.const 0))))
          (local.set $kind (call $place (i32.load8_u (local.get $at)) (global.get $move_letters)))
          (if (i32.lt_s (local.get $kind) (i32.const 0)) (then (return (i32.const 0))))
          (call $push_item (local.get $parts) (i32.add (global.get $KINDS) (local.get $kind)))
          (local.set $at (i32.add (local.get $at) (i32.const 1)))
          (if (i32.eqz (local.get $kind))
            (then
              (if (i32.eqz (local.tee $at (call $integer (local.get $at)))) (then (return (i32.const 0))))
              (call $push (call $tuple_from
                (i32.add (local.get $move) (i32.const 8)) (call $item (local.get $parts) (global.get $ACTION))))))
          (call $push (call $tuple_from (local.get $move) (call $item (local.get $parts) (global.get $MOVE))))
          (br_if $next (i32.eq (local.tee $gap (i32.load8_u (local.get $at))) (i32.const 32 (;space;))))
          (local.set $street (i32.add (local.get $street) (i32.const 1)))
          (br_if $next (i32.and (i32.eq (local.get $gap) (i32.const 47 (;/;))) (i32.lt_u (local.get $street) (i32.const 4)))))))
    (call $push (call $tuple_from (local.get $first) (i32.const 0)))
    (select (i32.add (local.get $at) (i32.const 1)) (i32.const 0) (i32.eq (i32.load8_u (local.get $at)) (i32.const 34 (;quote;)))))

  ;; Where a letter is in a text, or -1
  (func $place (param $letter i32) (param $text i32) (result i32)
    (local $at i32) (local $found i32)
    (local.set $at (local.get $text))
    (loop $next
      (if (i32.eqz (local.tee $found (i32.load8_u (local.get $at)))) (then (return (i32.const -1))))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br_if $next (i32.ne (local.get $found) (local.get $letter))))
    (i32.sub (i32.sub (local.get $at) (local.get $text)) (i32.const 1)))

  (func $push (param $object i32)
    (i32.store (i32.load (global.get $top)) (local.get $object))
    (i32.store (global.get $top) (i32.add (i32.load (global.get $top)) (i32.const 4))))

  (func $push_item (param $tuple i32) (param $index i32)
    (call $push (call $Py_NewRef (call $item (local.get $tuple) (local.get $index)))))

  ;; In this Python a tuple has its hash at offset 12, and its items from 16.
  (func $item (param $tuple i32) (param $index i32) (result i32)
    (i32.load offset=16 (i32.add (local.get $tuple) (i32.shl (local.get $index) (i32.const 2)))))

  ;; Takes the objects from `$first` up off the stack. `$class` is a named tuple's, or 0 for a plain one.
  (func $tuple_from (param $first i32) (param $class i32) (result i32)
    (local $bytes i32) (local $tuple i32)
    (local.set $bytes (i32.sub (i32.load (global.get $top)) (local.get $first)))
    (i32.store (global.get $top) (local.get $first))
    (if (local.get $class)
      (then
        (local.set $tuple (call $PyType_GenericAlloc (local.get $class) (i32.shr_u (local.get $bytes) (i32.const 2))))
        ;; Not worked out yet
        (i32.store offset=12 (local.get $tuple) (i32.const -1)))
      (else (local.set $tuple (call $PyTuple_New (i32.shr_u (local.get $bytes) (i32.const 2))))))
    (loop $next
      (if (local.get $bytes)
        (then
          (local.set $bytes (i32.sub (local.get $bytes) (i32.const 4)))
          (i32.store offset=16 (i32.add (local.get $tuple) (local.get $bytes))
            (i32.load (i32.add (local.get $first) (local.get $bytes))))
          (br $next))))
    (local.get $tuple)))
