"""Stress and volume against strain."""
from plotting import label, panels, save, table

stress, volume = panels(2)
for sample in ("dense", "loose"):
    strain, ratio, swelling, _ = table(f"{sample}.txt")
    stress.plot(100 * strain, ratio, label=sample)
    volume.plot(100 * strain, 100 * swelling, label=sample)
label(stress, "axial strain (%)", "axial stress over side stress", "Strength")
label(volume, "axial strain (%)", "change of volume (%)", "Dilatancy")
save("triaxial")
