title: The Last Tram to Candlewick
notes: |-
  A first run for three to five characters, in one evening. Bring a hacker if you can.

  Evergreen Credit has seized a streetcar, Number 12, for a dead woman’s debts. Her brother Anselm hires the crew to steal it back before it is scrapped at dawn. He does not say that she is still aboard, or that the debts were his.

  Tap “Start the scene” on the first scene. Its notes follow you to the table, and say what to tap there. Whatever you tap by mistake, “Undo” in the log takes back.
scenes:
  - title: Tea at the Terminus
    notes: |-
      Anselm Voss pours tea in a shuttered ticket office. He wants his late sister’s streetcar out of the impound yard and back at Candlewick by dawn. He says that it is sentiment.

      1. Tap “Show” beside the notice, below. It appears on every sheet.

      2. Let someone bargain: Rapport against Good (+3), rolled from the Skills tab of their sheet. Success gets half the pay now. Under the roll, they can tap an aspect to invoke it.

      3. Offer a compel. Open a character’s row, and tap “Compel” by an aspect. Mother Superior asks “Have You Eaten?” and ends up working for nothing; Repo is Sorry About Your Door, and the noise brings a patrol. The player answers on their sheet.

      4. If anyone reads him (Empathy against Fair, +2), tap “Reveal” by the hidden aspect.

      When they take the job, tap “End the scene”, under “Run the scene”. Then start the next.
    aspects:
      - {text: Dust and Old Timetables, is_hidden: false}
      - {text: He Sets Out One Cup Too Many}
    foes:
      - stats: &anselm {like: Mr Johnson, name: Anselm Voss, aspects: [Grieves Beautifully], notes: ""}
    handouts:
      - title: Notice of seizure
        text: |-
          EVERGREEN CREDIT: WE ARE ALWAYS WITH YOU
          Taken against the debts of Marit Voss, deceased: one streetcar, Number 12, with contents.
          Held at Yard C. To be scrapped at 06:00.
          Staff are reminded that the bell rings by itself because of a fault.
  - title: The Impound Yard
    notes: |-
      Number 12 stands behind a fence, on a dead rail. The yard’s system controls the power and the switches.

      1. Tap “Start a challenge”, and give it three tasks: open the gate (Burglary, +2), keep the watchman talking (Deceit, +2), and wake the motor (Engineering, +3). Each player picks one on their sheet.

      2. A hacker finds Yard Control on their sheet, and taps “Hack it”. They roll for access, then work inward to the core, which turns on the rail. With no hacker, add a task: throw the switch by hand (Might, +3).

      3. The streetcar moves whatever they roll. If two tasks fail, reveal the hidden aspect, then open the drone’s row and tap “Show to the players”. It follows them out.

      Show the account to whoever reaches the core or searches the office. Then end the scene.
    aspects:
      - {text: Rows of Other People’s Things, is_hidden: false}
      - {text: Every Lot Has a Tracking Tag}
    foes:
      - stats: {like: Night Watchman}
      - {stats: {like: Spy Drone}, is_hidden: true}
    hosts:
      - {name: Yard Control, rating: 2, kind: Secure, countermeasures: [Eject], is_hidden: false}
    handouts:
      - title: Account 77-1204
        text: |-
          Borrower: M. Voss. Eleven loans, all paid out at the dog track.
          Signed in person on the 3rd, the 9th and the 20th.
          Borrower died on the 14th.
          Clerk’s query: closed without action.
  - title: Collectors on the Viaduct
    notes: |-
      Evergreen’s collectors drop onto the roof as the streetcar crosses the viaduct. They want the brake, and would rather not fall.

      1. Under a zone, tap “Change”, then “Move people here”, and put the driver in the Cab and the rest in the Aisle.

      2. Tap “Start a conflict”. Whoever acts is open at the table, and “Next turn” moves on.

      3. A player taps a weapon and picks a target. The Collectors are minions, so they defend and fall by themselves. Final Notice waits for you to tap his defense.

      4. On a foe’s turn, tap its attack and pick a character, who defends on their own sheet.

      5. In the second round, reveal the roof’s hidden aspect.

      Final Notice concedes once he is alone. Out of time tonight? Tap “Set the scene aside” before you wrap up, and “Resume” next time: the foes keep their wounds. Otherwise end the scene, which clears everyone’s stress.
    zones: [Cab, Aisle, Roof]
    aspects:
      - {text: Lurching at Every Joint, is_hidden: false}
      - {text: Sparks From the Wire, zone: Roof, is_hidden: false}
      - {text: Low Bridge Ahead, zone: Roof}
    foes:
      - {stats: {like: Ganger, name: Collectors, count: 5}, zone: Aisle}
      - {stats: {like: Troll Enforcer, name: Final Notice}, zone: Roof}
  - title: End of the Line
    notes: |-
      Anselm waits at Candlewick with a can of fuel. He never wanted the streetcar back: scrapping it would set loose what rides in it, and burning it will not.

      1. As they pull in, words appear on the fogged window. Show the handout.

      2. When someone puts it together, reveal the hidden aspect. Then open Marit’s row, and tap “Show to the players”. She wants her name cleared, and will settle for her brother.

      3. Compel whoever has most at stake. Repo has collected debts like these, Mr. Sunday can Never Refuse a Lady, and for Poste The Message Gets Through.

      4. To get a confession, tap “Choose who and how”, and start a social conflict. If they side with Anselm, Marit fights.

      A confession, a fire, or a haunted streetcar of their own: any of these is a good ending. Afterward, open the Journal and tap “Wrap up the session”.
    zones: [Platform, Streetcar]
    aspects:
      - {text: Ten Minutes to Sunrise, is_hidden: false}
      - {text: Anselm Forged His Sister’s Name}
    foes:
      - {stats: *anselm, zone: Platform}
      - {stats: {like: Vengeful Ghost, name: Marit’s Ghost}, zone: Streetcar, is_hidden: true}
    handouts:
      - title: Written on the window
        text: |-
          THIRTY-ONE YEARS AND NEVER A FARE SHORT
          I NEVER BORROWED A PENNY
          ASK HIM WHO LIKES THE DOGS
