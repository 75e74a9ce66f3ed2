;; Starts Python, gives it the module `_holdem`, and calls the functions of `holdem_sandbox`.
(module
  (import "env" "memory" (memory 0))
  (import "env" "initialize_libraries" (func $initialize_libraries))
  (import "env" "calloc" (func $calloc (param i32 i32) (result i32)))
  (import "env" "malloc" (func $malloc (param i32) (result i32)))
  (import "env" "free" (func $free (param i32)))
  (import "env" "putenv" (func $putenv (param i32) (result i32)))
  (import "env" "exit" (func $exit (param i32)))

  (import "env" "Py_InitializeEx" (func $Py_InitializeEx (param i32)))
  (import "env" "Py_DecRef" (func $Py_DecRef (param i32)))
  (import "env" "Py_GetConstant" (func $Py_GetConstant (param i32) (result i32)))
  (import "env" "PyBytes_AsString" (func $PyBytes_AsString (param i32) (result i32)))
  (import "env" "PyBytes_Size" (func $PyBytes_Size (param i32) (result i32)))
  (import "env" "PyCMethod_New" (func $PyCMethod_New (param i32 i32 i32 i32) (result i32)))
  (import "env" "PyErr_Occurred" (func $PyErr_Occurred (result i32)))
  (import "env" "PyErr_Print" (func $PyErr_Print))
  (import "env" "PyGILState_Ensure" (func $PyGILState_Ensure (result i32)))
  (import "env" "PyImport_AddModule" (func $PyImport_AddModule (param i32) (result i32)))
  (import "env" "PyImport_ImportModule" (func $PyImport_ImportModule (param i32) (result i32)))
  (import "env" "PyIter_Next" (func $PyIter_Next (param i32) (result i32)))
  (import "env" "PyLong_AsUnsignedLongLongMask" (func $PyLong_AsUnsignedLongLongMask (param i32) (result i64)))
  (import "env" "PyLong_FromLong" (func $PyLong_FromLong (param i32) (result i32)))
  (import "env" "PyModule_Add" (func $PyModule_Add (param i32 i32 i32) (result i32)))
  (import "env" "PyObject_CallMethod" (func $PyObject_CallMethod (param i32 i32 i32 i32) (result i32)))
  (import "env" "PyObject_GetAttr" (func $PyObject_GetAttr (param i32 i32) (result i32)))
  (import "env" "PyObject_GetIter" (func $PyObject_GetIter (param i32) (result i32)))
  (import "env" "PyUnicode_AsUTF8AndSize" (func $PyUnicode_AsUTF8AndSize (param i32 i32) (result i32)))
  (import "env" "PyUnicode_FromStringAndSize" (func $PyUnicode_FromStringAndSize (param i32 i32) (result i32)))
  (import "env" "PyUnicode_InternFromString" (func $PyUnicode_InternFromString (param i32) (result i32)))

  (import "arena-interpreter-1" "receive" (func $host_receive (result i32)))
  (import "arena-interpreter-1" "ask" (func $host_ask (param i32 i32) (result i32)))
  (import "arena-interpreter-1" "take" (func $host_take (param i32 i32)))
  (import "arena-interpreter-1" "reply" (func $host_reply (param i32 i32)))
  (import "arena-interpreter-1" "eval7_value" (func $host_eval7_value (param i64) (result i32)))

  ;; Pointers to the functions of `_holdem`
  (import "GOT.func" "holdem_receive" (global $receive (mut i32)))
  (import "GOT.func" "holdem_reply" (global $reply (mut i32)))
  (import "GOT.func" "holdem_ask" (global $ask (mut i32)))
  (import "GOT.func" "holdem_eval7_evaluate" (global $eval7_evaluate (mut i32)))
  (import "GOT.func" "holdem_scan" (global $scan (mut i32)))

  ;; This file has addresses 4096 to 8191. A text ends at the zeros that follow it.
  (global $runtime_module i32 (i32.const 4096))
  (global $mask_attribute i32 (i32.const 4100))
  (global $text_len i32 (i32.const 4104))
  (data (i32.const 4200) "PYTHONHOME=/python")
  (data (i32.const 4250) "PYTHONPATH=/arena")
  (data (i32.const 4300) "PYTHONHASHSEED=0")
  (data (i32.const 4350) "PYTHONDONTWRITEBYTECODE=1")
  (data (i32.const 4400) "PYTHONUTF8=1")
  (data (i32.const 4450) "_holdem")
  (data (i32.const 4500) "receive")
  (data (i32.const 4550) "reply")
  (data (i32.const 4600) "ask")
  (data (i32.const 4650) "eval7_evaluate")
  (data (i32.const 4700) "mask")
  (data (i32.const 4750) "holdem_sandbox")
  (data (i32.const 4800) "load")
  (data (i32.const 4850) "play")
  (data (i32.const 4900) "log_stack")
  (data (i32.const 4950) "scan")

  (global $METH_NOARGS i32 (i32.const 4))
  (global $METH_O i32 (i32.const 8))
  (global $METH_FASTCALL i32 (i32.const 128))

  ;; What the arena calls

  ;; Returns the address and length of the bytes that `holdem_sandbox.load` returns.
  (func (export "load") (result i32 i32)
    (local $result i32)
    (call $initialize_libraries)
    (drop (call $putenv (i32.const 4200)))
    (drop (call $putenv (i32.const 4250)))
    (drop (call $putenv (i32.const 4300)))
    (drop (call $putenv (i32.const 4350)))
    (drop (call $putenv (i32.const 4400)))
    (call $Py_InitializeEx (i32.const 0))
    (call $define (i32.const 4500) (global.get $receive) (global.get $METH_NOARGS))
    (call $define (i32.const 4550) (global.get $reply) (global.get $METH_O))
    (call $define (i32.const 4600) (global.get $ask) (global.get $METH_O))
    (call $define (i32.const 4650) (global.get $eval7_evaluate) (global.get $METH_O))
    (call $define (i32.const 4950) (global.get $scan) (global.get $METH_FASTCALL))
    (i32.store (global.get $mask_attribute) (call $PyUnicode_InternFromString (i32.const 4700)))
    (i32.store (global.get $runtime_module) (call $or_exit (call $PyImport_ImportModule (i32.const 4750))))
    (local.set $result (call $call_runtime (i32.const 4800)))
    (call $PyBytes_AsString (local.get $result))
    (call $PyBytes_Size (local.get $result)))

  (func (export "play") (drop (call $call_runtime (i32.const 4850))))
  (func (export "log_stack")
    ;; The bot may have been stopped in a call that lets go of the interpreter's lock.
    (drop (call $PyGILState_Ensure))
    (drop (call $call_runtime (i32.const 4900))))

  (func $call_runtime (param $name i32) (result i32)
    (call $or_exit
      (call $PyObject_CallMethod (i32.load (global.get $runtime_module)) (local.get $name) (i32.const 0) (i32.const 0))))

  (func $or_exit (param $object i32) (result i32)
    (if (i32.eqz (local.get $object)) (then (call $PyErr_Print) (call $exit (i32.const 1))))
    (local.get $object))

  ;; The module `_holdem`, whose types are in `_holdem.pyi`

  (func $define (param $name i32) (param $function i32) (param $flags i32)
    (local $definition i32)
    (local.set $definition (call $calloc (i32.const 4) (i32.const 4)))
    (i32.store (local.get $definition) (local.get $name))
    (i32.store offset=4 (local.get $definition) (local.get $function))
    (i32.store offset=8 (local.get $definition) (local.get $flags))
    (drop (call $PyModule_Add (call $PyImport_AddModule (i32.const 4450)) (local.get $name)
      (call $PyCMethod_New (local.get $definition) (i32.const 0) (i32.const 0) (i32.const 0)))))

  ;; The line that the arena holds ready, as a str
  (func $take_line (param $len i32) (result i32)
    (local $buffer i32)
    (call $host_take (local.tee $buffer (call $malloc (local.get $len))) (local.get $len))
    (call $PyUnicode_FromStringAndSize (local.get $buffer) (local.get $len))
    (call $free (local.get $buffer)))

  (func (export "holdem_receive") (param i32 i32) (result i32)
    (call $take_line (call $host_receive)))

  (func (export "holdem_reply") (param i32) (param $line i32) (result i32)
    (if (i32.eqz (local.tee $line (call $PyUnicode_AsUTF8AndSize (local.get $line) (global.get $text_len))))
      (then (return (i32.const 0))))
    (call $host_reply (local.get $line) (i32.load (global.get $text_len)))
    ;; None
    (call $Py_GetConstant (i32.const 0)))

  (func (export "holdem_ask") (param i32) (param $query i32) (result i32)
    (if (i32.eqz (local.tee $query (call $PyUnicode_AsUTF8AndSize (local.get $query) (global.get $text_len))))
      (then (return (i32.const 0))))
    (call $take_line (call $host_ask (local.get $query) (i32.load (global.get $text_len)))))

  (func (export "holdem_eval7_evaluate") (param i32) (param $cards i32) (result i32)
    (local $card i32) (local $bit i32) (local $mask i64)
    (if (i32.eqz (local.tee $cards (call $PyObject_GetIter (local.get $cards)))) (then (return (i32.const 0))))
    (block $end
      (loop $next
        (br_if $end (i32.eqz (local.tee $card (call $PyIter_Next (local.get $cards)))))
        (local.set $bit (call $PyObject_GetAttr (local.get $card) (i32.load (global.get $mask_attribute))))
        (call $Py_DecRef (local.get $card))
        (br_if $end (i32.eqz (local.get $bit)))
        (local.set $mask (i64.or (local.get $mask) (call $PyLong_AsUnsignedLongLongMask (local.get $bit))))
        (call $Py_DecRef (local.get $bit))
        ;; An error gives all ones.
        (br_if $next (i64.ne (local.get $mask) (i64.const -1)))))
    (call $Py_DecRef (local.get $cards))
    (if (result i32) (call $PyErr_Occurred)
      (then (i32.const 0))
      (else (call $PyLong_FromLong (call $host_eval7_value (local.get $mask)))))))
