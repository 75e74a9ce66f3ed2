;; A bot that reads a message at a time. The tests put instructions in place of the capitals.
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
  (memory (export "memory") 4)
  (table 1 funcref)
  (data (i32.const 100) "{\"action\":\"call\"}\n")
  (data (i32.const 200) "TEXT")
  (global $len (mut i32) (i32.const 0))

  (func $write (param $descriptor i32) (param $start i32) (param $len i32)
    (i32.store (i32.const 0) (local.get $start))
    (i32.store (i32.const 4) (local.get $len))
    (drop (call $fd_write (local.get $descriptor) (i32.const 0) (i32.const 1) (i32.const 8))))
  (func $call (call $write (i32.const 1) (i32.const 100) (i32.const 18)))
  (func $say (call $write (i32.const 1) (i32.const 200) (i32.const LENGTH)))
  (func $echo (call $write (i32.const 2) (i32.const 4096) (global.get $len)))
  (func $read
    (i32.store (i32.const 0) (i32.const 4096))
    (i32.store (i32.const 4) (i32.const 60000))
    (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
    (global.set $len (i32.load (i32.const 8))))
  (func $recurse (call $recurse))

  (func (export "_start")
    ON_START
    (loop $messages
      ;; Not a call of $read, since a golden run pins this loop's fuel.
      (i32.store (i32.const 0) (i32.const 4096))
      (i32.store (i32.const 4) (i32.const 60000))
      (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
      (global.set $len (i32.load (i32.const 8)))
      ;; The tenth byte of a message is the first letter of its type.
      (block $done
        (if (i32.eq (i32.load8_u (i32.const 4105)) (i32.const 0x61)) (then ON_ACT (br $done)))
        (if (i32.eq (i32.load8_u (i32.const 4105)) (i32.const 0x67)) (then ON_GAME (br $done)))
        ON_END)
      (br $messages))))
