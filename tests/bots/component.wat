;; A component that answers `act`. The tests put instructions in place of the capitals.
(component
  (import "ask" (func $ask (param "query" string) (result string)))
  (import "wasi:cli/exit@0.2.0" (instance $exit (export "exit" (func (param "status" (result))))))
  (import "wasi:random/random@0.2.3"
    (instance $random (export "get-random-bytes" (func (param "len" u64) (result (list u8))))))
  (import "wasi:http/outgoing-handler@0.2.0" (instance $http (export "handle" (func))))
  (import "wasi:sockets/instance-network@0.2.0" (instance $networks
    (export "network" (type $network (sub resource)))
    (export "instance-network" (func (result (own $network))))))
  (alias export $networks "network" (type $network))
  (import "wasi:sockets/ip-name-lookup@0.2.0" (instance $names
    (type $codes (enum "unknown" "access-denied"))
    (export "error-code" (type $code (eq $codes)))
    (export "resolve-addresses"
      (func (param "network" (borrow $network)) (param "name" string) (result (result (error $code)))))))

  (core module $heap
    (memory (export "memory") 4)
    (func (export "realloc") (param i32 i32 i32 i32) (result i32) (i32.const 4096)))
  (core instance $heap (instantiate $heap))
  (alias core export $heap "memory" (core memory $memory))
  (alias core export $heap "realloc" (core func $realloc))
  (core func $ask (canon lower (func $ask) (memory $memory) (realloc $realloc)))
  (core func $exit (canon lower (func $exit "exit")))
  (core func $random (canon lower (func $random "get-random-bytes") (memory $memory) (realloc $realloc)))
  (core func $fetch (canon lower (func $http "handle")))
  (core func $network (canon lower (func $networks "instance-network")))
  (core func $resolve (canon lower (func $names "resolve-addresses") (memory $memory)))

  (core module $bot
    (import "heap" "memory" (memory 4))
    (import "host" "ask" (func $ask (param i32 i32 i32)))
    (import "host" "exit" (func $exit (param i32)))
    (import "host" "random" (func $random (param i64 i32)))
    (import "host" "fetch" (func $fetch))
    (import "host" "network" (func $network (result i32)))
    (import "host" "resolve" (func $resolve (param i32 i32 i32 i32)))
    (data (i32.const 100) "{\"action\":\"call\"}")
    (data (i32.const 200) "TEXT")

    (func $give (param $start i32) (param $len i32)
      (i32.store (i32.const 0) (i32.const 1))
      (i32.store (i32.const 4) (local.get $start))
      (i32.store (i32.const 8) (local.get $len)))
    (func $call (call $give (i32.const 100) (i32.const 17)))
    (func $say (call $give (i32.const 200) (i32.const LENGTH)))
    ;; Asks the text as a query, and returns the answer.
    (func $relay
      (call $ask (i32.const 200) (i32.const LENGTH) (i32.const 16))
      (call $give (i32.load (i32.const 16)) (i32.load (i32.const 20))))
    (func $recurse (call $recurse))
    (func $start ON_START)
    (start $start)

    (func (export "handle") (param i32 i32) (result i32)
      (i32.store (i32.const 0) (i32.const 0))
      ;; The tenth byte of a message is the first letter of its type.
      (block $done
        (if (i32.eq (i32.load8_u (i32.const 4105)) (i32.const 0x61)) (then ON_ACT (br $done)))
        (if (i32.eq (i32.load8_u (i32.const 4105)) (i32.const 0x67)) (then ON_GAME (br $done)))
        ON_END)
      (i32.const 0)))
  (core instance $bot (instantiate $bot
    (with "heap" (instance $heap))
    (with "host" (instance
      (export "ask" (func $ask)) (export "exit" (func $exit))
      (export "random" (func $random)) (export "fetch" (func $fetch))
      (export "network" (func $network)) (export "resolve" (func $resolve))))))

  (func (export "handle") (param "message" string) (result (option string))
    (canon lift (core func $bot "handle") (memory $memory) (realloc $realloc))))
