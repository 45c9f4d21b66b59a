title: Low Water
notes: |-
  A first run for three to five runners, in one evening. Bring a decker or a technomancer if you can.

  When the seawall failed, twelve blocks went under and became the Drowned Mile. Ines Okoro, the engineer who signed off on the wall, hires the crew to fetch its inspection log from Pump House 4. The log proves that she knew. It also proves that Meridian Civil ordered her to sign, and Meridian has paid a gang to get there first.

  Tap “Start the scene” on the first scene. Its notes follow you to the table, and say what to tap there. Whatever you tap by mistake, “Undo” in the log takes back.
scenes:
  - title: Noodles at the Tide Line
    notes: |-
      A woman who calls herself Ms. Johnson waits on a noodle barge. She offers 6,000 nuyen for a sealed data case from Pump House 4, unopened, by dawn. She knows the building far too well.

      1. Tap “Show” beside the job, below. It appears on every sheet.

      2. Let someone haggle: Negotiation against +3, rolled from the Skills tab of their sheet. Success adds 2,000. Under the roll, they can tap an aspect to invoke it.

      3. Offer a compel. Open a runner’s row, and tap “Compel” by an aspect. Hot Soup is Too Polite to Say No to half the advance; Matinee must have the last line, and the next table hears it. The player answers on their sheet.

      4. If anyone studies her (Perception against +2), tap “Reveal” by the hidden aspect.

      When they take the job, tap “End the scene”, under “Run the scene”. Then start the next.
    aspects:
      - {text: Steam and Crowded Benches, is_hidden: false}
      - {text: She Has Not Slept Since the Flood}
    foes:
      - stats: {like: Mr Johnson, name: Ms. Johnson, aspects: [Knows Every Bolt in the Mile], notes: ""}
    handouts:
      - title: The job, on a napkin
        text: |-
          Pump House 4, lower gallery. Gray case, orange seal.
          Low water is at 02:10. You have ninety minutes.
          Do not open it. Do not touch the sluice.
  - title: The Floodgate
    notes: |-
      A fence and a floodgate close off the Mile. The gate still answers to a city host that nobody has patched in years.

      1. Tap “Start a challenge”, and give it three tasks: cross the mud (Athletics, +2), stay out of the searchlight (Stealth, +2), and free the rusted wheel (Engineering, +3). Each player picks one on their sheet.

      2. A decker taps “Jack in” on the Matrix tab, then “Hack by stealth”, and picks Gate Control. One success opens the gate. A failure puts the host on alert, and a second sets off its IC. With no decker, add a task: short the lock (Electronics, +3).

      3. They get through whatever they roll. If two tasks fail, reveal the hidden aspect, then open the lookout’s row and tap “Show to the players”. He runs to warn the gang.

      Show the gate’s record to whoever opens it. Then end the scene.
    aspects:
      - {text: Knee-Deep Mud, is_hidden: false}
      - {text: Someone Is Whistling a Signal}
    foes:
      - {stats: {like: Ganger, name: Lookout}, is_hidden: true}
    hosts:
      - {name: Gate Control, rating: 3, countermeasures: [IC], is_hidden: false}
    handouts:
      - title: The gate’s record
        text: |-
          23:41  Opened. Contractor pass, Meridian Civil. Six on foot.
          23:44  Closed.
          23:44  Request to delete this record: FAILED, disk full.
  - title: Rats in the Pump House
    notes: |-
      The Bilge Rats are cutting through the gallery door. They were paid to burn the case, and not enough to die for it.

      1. Under a zone, tap “Change”, then “Move people here”, and put the crew on the Loading Dock.

      2. Tap “Start a conflict”. Whoever acts is open at the table, and “Next turn” moves on.

      3. A player taps a weapon and picks a target. The Bilge Rats are a mob, so they defend and fall by themselves. Mother Eel waits for you to tap her defense.

      4. On a foe’s turn, tap its attack and pick a runner, who defends on their own sheet.

      5. Reveal the catwalk’s hidden aspect when someone heavy steps on it.

      Mother Eel concedes once her mob is down, and says who paid. Out of time tonight? Tap “Set the scene aside” before you wrap up, and “Resume” next time: the foes keep their wounds. Otherwise end the scene, which clears everyone’s stress.
    zones: [Loading Dock, Pump Floor, Catwalk]
    aspects:
      - {text: Pumps as Big as Buses, zone: Pump Floor, is_hidden: false}
      - {text: One Swinging Work Lamp, is_hidden: false}
      - {text: Bolts Rusted Through, zone: Catwalk}
    foes:
      - {stats: {like: Ganger, name: Bilge Rats, count: 5}, zone: Pump Floor}
      - {stats: {like: Gang Boss, name: Mother Eel}, zone: Catwalk}
  - title: What the Water Kept
    notes: |-
      The case lies in the lower gallery with its seal split. The tide is coming back, and something comes with it.

      1. When anyone looks inside, show the last page. Then ask whether the handwriting reminds them of a napkin, and reveal who the client is.

      2. Open the spirit’s row, and tap “Show to the players”. It is made of twelve blocks of grief, and wants the names read out where the city can hear. It lets go of anyone who promises that.

      3. Compel whoever has most at stake. Variance was blamed for a collapse too, Errata cannot let a mistake stand, and for Picket a deal is a deal.

      4. If they run with the case, tap “Start a contest” against the spirit. If they fight, start a conflict.

      Okoro pays for the case, Meridian pays double, and the newsfeeds pay nothing. Any of these is a good ending. Afterward, open the Journal and tap “Wrap up the session”.
    zones: [Stairs, Lower Gallery]
    aspects:
      - {text: The Tide Is Turning, is_hidden: false}
      - {text: Our Client Signed Off on the Wall}
    foes:
      - stats: {like: Water Spirit, name: The Thing in Pump House 4}
        zone: Lower Gallery
        is_hidden: true
    handouts:
      - title: The log’s last page
        text: |-
          Section 9 is cracked to the footing, and will not hold a spring tide. I have told Meridian three times. They say that the repair costs more than the blocks behind it, and that my daughter’s clinic is one of theirs.

          Passed as sound.
          I. Okoro, Chief Inspector
